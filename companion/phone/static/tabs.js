// The Ledger and the seat's own page.
import { chime, chosen, unlock, vibrate } from "./alerts.js";
import { told } from "./feed.js";
import { store } from "./store.js";
import { button, h, sendButton, t, toggle } from "./parts.js";
import { readingInput } from "./players.js";
import { nameField } from "./seats.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */

let everyone = false; // whose moves the Ledger shows
let page = 0; // counted back from the latest

/** @param {State | null} state */
export const ledgerRequest = (state) => ({ type: /** @type {"story" | "ledger"} */ (everyone || state?.seat === null ? "story" : "ledger"), page });

export const openLedger = () => (page = 0);

/** @param {State} state @param {import("./page.js").Fetched} fetched @param {() => void} changed */
export function ledger(state, fetched, changed) {
  const sent = fetched[ledgerRequest(state).type];
  const lines = sent && (sent.type === "story" ? everyonesMoves(state, sent.lines) : ownFigures(sent.lines));
  /** @param {boolean} all @param {number} at */
  const show = (all, at) => () => {
    [everyone, page] = [all, at];
    changed();
  };
  return [
    state.seat !== null && h("div.row.even", {},
      toggle(t("page.ledger.own"), !everyone, show(false, 0)), toggle(t("page.ledger.everyone"), everyone, show(true, 0))),
    page > 0 && button(t("page.ledger.later"), show(everyone, page - 1)),
    lines?.length ? lines : h("p", {}, t(lines ? "page.ledger.empty" : "page.loading")),
    sent?.more && button(t("page.ledger.earlier"), show(everyone, page + 1)),
  ];
}

/** @param {import("./types.js").LedgerLine[]} lines */
const ownFigures = (lines) => lines.map(({ text, reason, heading }, index) => [
  heading !== lines[index - 1]?.heading && h("h2.period", {}, heading),
  reason ? h("p.panel", {}, text, h("small", {}, reason)) : text !== heading && h("p", {}, text),
]);

/** The latest round or turn first, each in the order that it happened. @param {State} state @param {import("./types.js").Told[]} lines the latest first */
function everyonesMoves(state, lines) {
  /** @type {import("./dom.js").Child[][]} */
  const periods = [[]];
  for (const line of lines) {
    periods[periods.length - 1].unshift(told(state, line, true));
    if (line.opens) periods.push([]);
  }
  return periods.filter((period) => period.length).map((period) => h("section.panel.feed", {}, period));
}

/** @param {State} state @param {number} seat @param {Phone} phone @param {import("./dom.js").Child} awake */
export function ownSeat(state, seat, phone, awake) {
  const name = () => phone.form.name ?? state.seats[seat].name;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    phone.order({ type: "rename", name: name() }, t("page.seat.rename"));
  };
  /** @param {boolean} leaving */
  const ask = (leaving) => () => phone.fill({ leaving });
  return [
    h("form.row", { onsubmit }, nameField(t("page.seat.rename"), name(), phone), h("button.fixed.primary.low", {}, t("page.own_seat.save"))),
    readingForm(state, phone),
    alertChoices(phone),
    awake,
    !phone.form.leaving ? button(t("page.own_seat.leave"), ask(true)) : [
      h("p.panel", { role: "alert" }, t("page.own_seat.really", { name: state.seats[seat].name })),
      h("div.row.even", {}, button(t("page.own_seat.stay"), ask(false), "", "primary.closes"), sendButton(phone, t("page.own_seat.leave_now"), { type: "leave" })),
    ],
    state.news.length > 0 && [h("h2", {}, t("page.own_seat.news")), state.news.map(({ text }) => h("small", {}, text)).reverse()],
  ];
}

/** @param {State} state @param {Phone} phone */
function readingForm(state, phone) {
  const reading = () => phone.form.reading ?? state.lobby.reading ?? "";
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    phone.order({ type: "reading", reading: reading() }, t("page.seat.reading"));
  };
  return h("form.row", { onsubmit }, readingInput(reading(), (text) => (phone.form.reading = text)), h("button.fixed.low", {}, t("page.own_seat.set")));
}

/** Switching one on gives a sample. @param {Phone} phone */
function alertChoices(phone) {
  /** @param {string} way @param {() => void} sample */
  const choice = (way, sample) => toggle(t(`page.alert.${way}`), chosen(way), () => {
    store.set(way, chosen(way) ? "off" : "on");
    unlock();
    if (chosen(way)) sample();
    phone.fill({});
  });
  return [
    h("h2", {}, t("page.alert.title")),
    h("div.row.even", {}, choice("chime", chime), "vibrate" in navigator && choice("vibrate", vibrate)),
    h("small", {}, t("page.alert.hint")),
    h("small", {}, t("page.alert.silent")),
  ];
}
