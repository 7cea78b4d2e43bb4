// Picking a seat, and the seat's own page.
import { h } from "./dom.js";
import { button, player, t } from "./parts.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Phone} Phone */

const LONGEST_NAME = 64;

/** @param {string} label @param {string} value @param {Phone} phone */
const nameField = (label, value, phone) => h("label.grow", {}, label, h("input", {
  value, maxlength: LONGEST_NAME, autocomplete: "nickname",
  oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (phone.name = target.value),
}));

/** @param {State} state @param {Phone} phone @param {() => void} watch */
export function seats(state, phone, watch) {
  if (state.seat !== null) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (phone.name?.trim()) phone.order({ type: "rename", name: phone.name });
    };
    return [
      h("form.row", { onsubmit }, nameField(t("seat.rename"), phone.name ?? state.seats[state.seat].name, phone),
        h("button.fixed.primary.low", {}, t("seat.save"))),
      button(t("seat.leave"), () => phone.order({ type: "leave" })),
    ];
  }
  return [
    h("h1", {}, t("seat.pick")),
    nameField(t("seat.name"), phone.name ?? "", phone),
    state.seats.map((each, seat) => button(player(state, seat), () => phone.order({ type: "claim", seat }),
      t(seat === state.asking ? "seat.asking" : each.computer ? "seat.computer" : each.phone ? "seat.taken" : "seat.free"), seat === state.asking ? "chosen" : "")),
    button(t("seat.watch"), watch),
  ];
}
