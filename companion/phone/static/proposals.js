// What a player asks of the whole table: to take a move back, to end the game, to fill a seat or to play again.
// Each opens with one tap and is sent with another, elsewhere, so that a slip does nothing.
import { practise } from "./coach.js";
import { joinKey } from "./lobby.js";
import { button, h, names, player, sendButton, t } from "./parts.js";
import { openSetup } from "./setup.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./dom.js").Child} Child */

/** @param {Phone} phone @param {string} [confirming] */
const confirm = (phone, confirming) => () => phone.fill({ confirming });

/** @param {Phone} phone @param {string} text */
const heading = (phone, text, keep = t("page.propose.cancel")) =>
  h("div.row", {}, h("p.grow.small", { role: "alert" }, text), button(keep, confirm(phone), "", "fixed.small.closes"));

/** @param {State} state @param {Phone} phone */
export function takeBack(state, phone) {
  const offers = state.take_backs ?? [], key = offers.map(({ what }) => what).join();
  if (!offers.length || state.proposed) return h("div.take-back", { hidden: true });
  if (phone.form.confirming !== key) {
    const [{ order, what }] = offers;
    return h("div.take-back.stack", {}, h("div.row", {},
      h("p.grow.small", { id: "last-move" }, h("small", {}, t(order === "retract" ? "page.entry.entered" : "page.propose.last_move")), what),
      h("button.fixed.small", { type: "button", "aria-describedby": "last-move", onclick: confirm(phone, key) }, t("page.entry.wrong"))));
  }
  /** @param {number[]} seats */
  const asked = (seats) => !seats.length ? t("page.propose.at_once")
    : t(state.kiosk ? "page.propose.asks_kiosk" : "page.propose.asks", { names: names(state, seats) });
  return h("div.take-back.stack", {},
    heading(phone, t("page.propose.warning"), t("page.entry.keep")),
    offers.map(({ order: type, what, asks }) =>
      sendButton(phone, t(asks.length ? "page.propose.ask_back" : "page.propose.take_back", { what }), { type }, asked(asks), "wrong")));
}

/** @param {State} state */
function joiners(state) {
  const waiting = state.lobby.joined.map(({ name }) => name).join(t("page.comma"));
  return waiting && t("page.propose.joiners", { names: waiting });
}

/** @param {State} state @param {Phone} phone */
const newGameKey = (state, phone) => button(t("page.setup.open"), () => openSetup(phone), joiners(state));

/** It may appear under the finger that made the last move. @param {State} state @param {Phone} phone */
export function playAgain(state, phone) {
  if (state.seat === null) return joinKey(phone);
  const same = t("page.propose.same_seats"), start = t("page.setup.start", { game: t(`${state.game}.title`) });
  return h("div.row.even", {}, phone.form.confirming === "again"
    ? [button(t("page.propose.cancel"), confirm(phone), "", "closes"), sendButton(phone, start, { type: "rematch" }, same, "primary")]
    : [button(t("page.propose.again"), confirm(phone, "again"), same, "primary"), newGameKey(state, phone)]);
}

/** For the seat's page. @param {State} state @param {Phone} phone */
export function tableKeys(state, phone) {
  const { confirming } = phone.form;
  /** @param {string} name @param {string} label @param {string} question @param {Child} keys */
  const twoSteps = (name, label, question, keys) =>
    confirming === name ? h("div.panel.stack", {}, heading(phone, question), keys) : button(label, confirm(phone, name));
  const handOver = state.seats.map(({ name, computer }, seat) => !computer && h("div", { role: "group", "aria-label": name }, player(state, seat),
    h("div.row.even", {}, ["easy", "hard"].map((computer) => sendButton(phone, t(`page.computer.${computer}`), { type: "hand_over", seat, computer })))));
  return [
    h("h2", {}, t("page.propose.title")),
    newGameKey(state, phone),
    state.lobby.inviting && joinKey(phone),
    state.may_end && twoSteps("end", t("page.propose.end"), t("page.propose.end_why"), sendButton(phone, t("page.propose.end_now"), { type: "end" }, "", "wrong")),
    state.has_bots && twoSteps("hand_over", t("page.propose.hand_over"), t("page.propose.hand_over_why"), handOver),
    practise(state.lobby, phone),
  ];
}

/** The first request that this phone may answer, or else its own. @param {State} state @param {Phone} phone */
export function request({ requests: [asked], proposed, ...state }, phone) {
  /** @param {string} label @param {string} request @param {boolean} allow */
  const answer = (label, request, allow) => sendButton(phone, label, { type: "admit", request, allow }, "", allow ? "primary" : "");
  /** @param {import("./types.js").Request} request @param {Child} keys */
  const panel = ({ text, details = [] }, keys) => h("div.panel.chosen.request", { role: "alert" },
    h("div.asked", { tabindex: details.length > 0 && 0 }, text, details.map((detail) => h("small", {}, detail))), keys);
  if (asked) return panel(asked, h("div.row.even", {}, answer(t("page.seat.refuse"), asked.id, false), answer(t("page.seat.allow"), asked.id, true)));
  if (!proposed) return null;
  const waiting = proposed.waiting.map((seat) => state.seats[seat].name).join(t("page.comma"));
  return panel(proposed, h("div.row", {},
    h("b.grow.small.gold", {}, t(state.kiosk ? "page.propose.waiting_kiosk" : "page.propose.waiting", { names: waiting })),
    h("div.fixed.small", {}, answer(t("page.propose.withdraw"), proposed.id, false))));
}
