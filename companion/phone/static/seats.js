// Picking a seat.
import { practise } from "./coach.js";
import { h } from "./dom.js";
import { greeting, joinKey } from "./lobby.js";
import { button, player, t } from "./parts.js";
import { nameInput } from "./players.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */

/** @param {string} label @param {string} value @param {Phone} phone */
export const nameField = (label, value, phone) => nameInput(label, value, (name) => (phone.form.name = name));

/** For a watcher. */
export const bigScreenKey = () => button(t("page.seat.big_screen"), () => location.assign(`${location.search}&view=table`),
  t("page.seat.tv", { address: `${location.host}/tv` }), "to-big-screen");

/** @param {State} state @param {Phone} phone @param {() => void} watch */
export function seatPicker(state, phone, watch) {
  const { known } = state.lobby;
  return [
    state.reason && h("p.reason", { role: "alert" }, state.reason),
    known && greeting(known),
    h("h1", {}, t("page.seat.pick")),
    nameField(t("page.seat.name"), phone.form.name ?? "", phone),
    state.seats.map((each, seat) => button(player(state, seat), () => phone.order({ type: "claim", seat }, t("page.seat.free")),
      t(seat === state.asking ? (state.kiosk ? "page.seat.asking" : "page.seat.asking_phones") : each.computer ? "page.seat.computer" : each.phone ? "page.seat.taken" : "page.seat.free"),
      seat === state.asking || (state.asking === null && each.name === known?.name && !each.computer) ? "chosen" : "")),
    button(t("page.seat.watch"), watch),
    joinKey(phone),
    practise(state.lobby, phone, phone.form.name),
  ];
}
