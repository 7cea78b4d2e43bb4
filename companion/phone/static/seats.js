// Picking a seat, and answering another phone's request for one.
import { h } from "./dom.js";
import { button, player, sendButton, t } from "./parts.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */

const LONGEST_NAME = 64;

/** @param {string} label @param {string} value @param {Phone} phone */
export const nameField = (label, value, phone) => h("label.grow", {}, label, h("input", {
  value, maxlength: LONGEST_NAME, autocomplete: "nickname",
  oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (phone.form.name = target.value),
}));

/** @param {State} state @param {Phone} phone @param {() => void} watch */
export function seatPicker(state, phone, watch) {
  return [
    state.reason && h("p.reason", { role: "alert" }, state.reason),
    h("h1", {}, t("page.seat.pick")),
    nameField(t("page.seat.name"), phone.form.name ?? "", phone),
    state.seats.map((each, seat) => button(player(state, seat), () => phone.order({ type: "claim", seat }, t("page.seat.free")),
      t(seat === state.asking ? (state.kiosk ? "page.seat.asking" : "page.seat.asking_phones") : each.computer ? "page.seat.computer" : each.phone ? "page.seat.taken" : "page.seat.free"),
      seat === state.asking ? "chosen" : "")),
    button(t("page.seat.watch"), watch),
  ];
}

/** With no kiosk, the seated phones say who may take a seat. @param {State} state @param {Phone} phone */
export const seatRequests = (state, phone) => state.requests.slice(0, 1).map(({ id: request, text }) =>
  h("div.panel.chosen.request", { role: "alert" }, text, h("div.row.even", {},
    sendButton(phone, t("page.seat.refuse"), { type: "admit", request, allow: false }),
    sendButton(phone, t("page.seat.allow"), { type: "admit", request, allow: true }, "", "primary"))));
