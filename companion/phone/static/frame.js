// What surrounds every screen: the title and the figures, the prompt with its keys, and the tabs.
import { isSideways } from "./layout.js";
import { button, h, player, t } from "./parts.js";
import { pending } from "./store.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Screen} Screen */
/** @typedef {import("./page.js").Pending} Pending */
/** @typedef {import("./dom.js").Child} Child */

/** @param {string} status the link's */
export const isTrouble = (status) => ["stale", "gone", "denied", "full"].includes(status);

/** @param {State | null} state @param {Screen | null} screen @param {string} status @param {Child} keys @param {Child} below */
export function header(state, screen, status, keys, below) {
  const title = !state ? "Table Companion" : state.seat === null ? t(`${state.game}.title`) : player(state, state.seat);
  const link = t(`page.link.${status}`), roomy = !(state?.timer && screen?.where); // beside the timer's key, it would take a third line
  return h("header", { tabindex: -1 },
    h("div.row", {},
      h("div.grow", {}, h("h1", {}, title), h("small", {}, screen?.where, roomy && !isTrouble(status) && [screen?.where && " · ", h("span.good", {}, link)])),
      keys),
    screen?.figures && h("div.panel.row.even.figures", {}, screen.figures),
    isTrouble(status) && h("p.banner", { role: "alert" }, link),
    below);
}

/** @param {string} lang the one in use @param {(lang: string) => void} choose */
export function languageKey(lang, choose) {
  const other = lang === "ja" ? "en" : "ja";
  return button(h("span", { lang: other }, t("page.other_language")), () => choose(other), "", "small.fixed");
}

/** @param {boolean} open @param {() => void} onclick */
export const helpKey = (open, onclick) => h(open ? "button.fixed.chosen.closes" : "button.fixed",
  { type: "button", "aria-label": t("page.help"), "aria-pressed": String(open), onclick }, open ? "✕" : "?");

/** An order that never left the phone can still be called off. @param {Pending | undefined} unanswered @param {() => void} changed */
export const cancelKey = (unanswered, changed) => unanswered && !unanswered.sent && button(t("page.unsend"), () => {
  pending.remove(unanswered.order.id);
  changed();
}, "", "fixed");

/** @param {Pending} unanswered @param {() => void} changed */
export const waitingLine = (unanswered, changed) =>
  h("div.row.waiting", {}, h("b.grow", { role: "status" }, t("page.waiting", { order: unanswered.label })), cancelKey(unanswered, changed));

/** @param {Screen} screen @param {boolean} playing @param {Child} waiting @param {string | false} busy */
export function footer({ above, brief, rank, ask, wait, controls, raised }, playing, waiting, busy) {
  const keys = waiting || (playing && controls);
  const words = !waiting && h(raised && keys ? "div.under" : "div", {},
    rank && h("b.move.gold", {}, rank),
    ask ? h("p.move.yours", {}, h("b", {}, t("page.your_move")), " ", ask) : h("p.move", {}, wait));
  const beside = playing && above && isSideways() && h("div.stack.beside", {}, above);
  return h(`footer.${ask ? "asking" : ""}.${beside ? "filled" : ""}`, { tabindex: -1, "aria-label": t("page.keys"), "aria-disabled": busy },
    beside, playing && brief, raised ? [keys, words] : [words, keys]);
}

/** @param {string[]} tabs @param {string} current @param {(tab: string) => void} choose */
export const nav = (tabs, current, choose) => h("nav.row.even", { tabindex: -1 }, tabs.map((tab) =>
  h("button", { type: "button", "aria-current": tab === current && "page", onclick: () => choose(tab) }, t(`page.tab.${tab}`))));
