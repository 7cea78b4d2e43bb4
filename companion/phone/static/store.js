// What the phone remembers. Its tabs share it.

/** Browsers refuse storage in some private modes; the seat then lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/** "table" on the big screen. It remembers apart, since its browser may also be a player's phone. */
export const { view } = document.documentElement.dataset;
const prefix = view ? `${view}.` : "";

export const store = {
  /** @param {string} name */
  get(name) {
    try { return unsaved.get(name) ?? localStorage.getItem(prefix + name); } catch { return null; }
  },
  /** @param {string} name @param {string} value */
  set(name, value) {
    try {
      localStorage.setItem(prefix + name, value);
      unsaved.delete(name);
    } catch { unsaved.set(name, value); }
  },
};

/** @typedef {import("./page.js").Pending} Pending */

/** Orders with no reply yet, the oldest first. They outlast a reload, and no tab sends one that another has replaced. */
export const pending = {
  /** @returns {Pending[]} */
  all: () => JSON.parse(store.get("pending") ?? "[]"),
  /** @param {Pending[]} orders */
  save: (orders) => store.set("pending", JSON.stringify(orders)),
  /** @param {unknown} id */
  remove: (id) => pending.save(pending.all().filter(({ order }) => order.id !== id)),
};
