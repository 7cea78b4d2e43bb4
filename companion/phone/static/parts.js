// The pieces that every screen is made of.
import { h } from "./dom.js";
import { t } from "./words.js";

export { h, t }; // so that a game's page needs one import

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Typed} Typed */
/** @typedef {import("./dom.js").Child} Child */

/** @param {number} amount */
export const yen = (amount) => `${amount < 0 ? "−" : ""}¥${Math.abs(amount).toLocaleString("en")}`;

/** A browser would break a line between a sign and its amount. @param {string} text */
export const unbroken = (text) => text.split(/([−+]¥?[\d,]*\d(?: EP)?)/).map((part, index) => index % 2 ? h("span.whole", {}, part) : part);

export const SHAPES = "●★■◆♥";

/** A player's colour and shape, which stay theirs in a rematch. @param {State} state @param {number} seat */
export function look(state, seat) {
  const { mark } = state.seats[seat];
  return { style: `mark${mark}`, shape: SHAPES[mark] };
}

/** A computer's. @param {State} state @param {number} seat */
export function face(state, seat) {
  const id = state.seats[seat].face;
  return id && picture(state, id, "robot");
}

/** @param {State} state @param {number} seat */
export function player(state, seat) {
  const { style, shape } = look(state, seat);
  return h(`div.name.${style}`, {}, h("span", { "aria-hidden": "true" }, `${shape}\u00a0`), face(state, seat), h("b", {}, state.seats[seat].name));
}

/** @param {State} state @param {string} id */
const pictureAddress = (state, id) => `/art/${state.art}/${encodeURIComponent(id)}.svg${location.search}&lang=${document.documentElement.lang}`;

/** A picture from the game's art. Without `alt`, the words beside it say the same. @param {State} state @param {string} id */
export const picture = (state, id, style = "", alt = "") => h(`img.${style}`, { alt, loading: "lazy", src: pictureAddress(state, id) });

const preloaded = new Set();

/**
 * Anyone on the network sees which pictures a phone fetches. So all those that a secret could choose from are fetched
 * before one is shown, and kept.
 * @param {State} state @param {string[]} ids
 */
export function preload(state, ids) {
  for (const src of ids.map((id) => pictureAddress(state, id))) {
    if (!preloaded.has(src)) document.head.append(h("img", { src }));
    preloaded.add(src);
  }
}

/** @param {State} state @param {number[]} seats */
export const names = (state, seats) => seats.map((seat) => state.seats[seat].name).join(t("page.comma"));

/** @param {Child} name @param {Child} value @param {string} style */
export const figure = (name, value, style = "") => h("div", {}, h("small", {}, name), h(`b.big.${style}`, {}, value));

/** With nothing to press, it is disabled. @param {Child} label @param {(() => void) | false} press */
export const button = (label, press, detail = "", style = "") =>
  h(`button.${style}`, { type: "button", onclick: press || null, disabled: !press }, label, detail && h("small", {}, detail));

/** @param {string} label @param {boolean} on @param {() => void} onclick */
export const toggle = (label, on, onclick) =>
  h(on ? "button.chosen" : "button", { type: "button", "aria-pressed": String(on), onclick }, on && h("span", { "aria-hidden": "true" }, "✓ "), label);

/**
 * A button that sends an order. While the order waits for the link, the page calls it by the same label.
 * @param {import("./page.js").Phone} phone @param {string} label @param {import("./page.js").Order | false} order
 */
export const sendButton = (phone, label, order, detail = "", style = "") =>
  button(label, order && (() => phone.order(order, label)), detail, `sends.${style}`);

/** @param {import("./page.js").Action} action */
export const act = (action) => ({ type: "act", action });

/** Anything but a whole number stays as it was typed, to be pointed out. @param {string} text */
function parse(text) {
  const plain = text.normalize("NFKC").trim();
  return /^(\d{1,15}|\d{1,3}(,\d{3}){1,4})$/.test(plain) ? Number(plain.replace(/,/g, "")) : plain ? text : null;
}

/**
 * A whole number, stepped from 0 to `most` or typed. What is typed is never changed: the caller says what is wrong.
 * @param {string} label @param {Typed} value @param {number} most @param {(value: Typed) => void} set
 */
export function stepper(label, value, most, set) {
  const now = typeof value === "number" ? value : 0;
  /** @param {string} name @param {string} sign @param {number} to */
  const step = (name, sign, to) =>
    h("button.fixed", { type: "button", "aria-label": `${label}: ${t(`page.${name}`)}`, disabled: to < 0 || to > most, onclick: () => set(to) }, sign);
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => set(parse(target.value));
  /** @param {{target: HTMLInputElement}} event */
  const onclick = ({ target }) => target.select();
  return h("div.row.stepper", {},
    step("less", "−", Math.min(most, now - 1)),
    h("input.grow", { inputmode: "numeric", autocomplete: "off", "aria-label": label, value: value ?? "",
      "aria-invalid": String(typeof value === "string" || now > most), oninput, onclick }),
    step("more", "+", now + 1));
}

/** @param {State} state @param {{place: number, total: string, detail: string}[]} results one for each seat */
export const ranking = (state, results) => [
  state.ended_early ? h("p.gold", {}, t("page.results.early_why")) : h("h2", {}, t("page.results.title")),
  results.map((result, seat) => ({ ...result, seat })).sort((a, b) => a.place - b.place).map(({ place, seat, total, detail }) =>
    h(`div.panel.row.${place === 1 ? "chosen" : ""}`, {},
      h("b.place", {}, t(`page.results.place${place}`)),
      h("div.grow", {}, h("div.row", {}, h("div.grow", {}, player(state, seat)), h("b.fixed.right", {}, total)), h("small", {}, detail),
        state.thought?.[seat] && h("small", {}, t("page.results.thought", { time: state.thought[seat] }))))),
  state.feed.find(({ cue }) => cue === "win")?.details?.map((detail) => h("p.gold", {}, detail)),
];
