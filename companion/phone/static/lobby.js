// Joining the next game: a name, a colour, and who else has joined.
import { practise } from "./coach.js";
import * as editions from "./editions.js";
import { kit } from "./kit.js";
import { toTop } from "./layout.js";
import { button, h, sendButton, t } from "./parts.js";
import { MARKS, marked, nameInput, readingInput } from "./players.js";
import { closeSetup, openSetup, setupForm } from "./setup.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./types.js").Lobby} Lobby */

/** @type {Lobby} */
let lobby = { inviting: false, joined: [], may_start: false, kiosk: true, practice: [] };
/** @type {number | undefined} */
let game;
/** @type {string | undefined} */
let proposed;
let open = false;
/** @type {{name?: string, mark?: number, reading?: string}} */
let typed = {};

/** The form opens and closes with the kiosk's set-up, and a new game closes it. @param {import("./page.js").StateMessage} message */
export function followLobby(message) {
  const started = message.table?.id !== game;
  const proposal = message.table ? message.proposed?.id : undefined;
  if (started || (proposal && proposal !== proposed)) closeSetup(); // play goes on while the table is asked
  proposed = proposal;
  if (started || message.lobby.inviting !== lobby.inviting) open = message.lobby.inviting;
  [lobby, game] = [message.lobby, message.table?.id];
}

/** @param {Phone} phone */
export const joinKey = (phone) => button(t("page.join.next"), () => {
  open = true;
  phone.fill({});
  toTop();
}, lobby.joined.some(({ own }) => own) ? t("page.join.waiting") : "");

/** @param {import("./types.js").Person} person */
export const greeting = ({ mark, name }) => h("p.panel", {}, marked(mark, t("page.join.welcome", { name })));

/** What takes the game's place, if anything does. @param {State | null} state @param {Phone} phone @param {import("./link.js").Link} link */
export const nextGame = (state, phone, link) => setupForm(state, lobby, phone, link) || (open && [
  joinForm(state, phone),
  !state && [editions.section(state, phone, link), kit(state, link.lang, () => phone.fill({}))], // there is no Seat tab yet
]);

/** @param {State | null} state @param {Phone} phone */
function joinForm(state, phone) {
  const own = lobby.joined.find((each) => each.own), seated = state?.seat == null ? undefined : state.seats[state.seat];
  /** @param {number | undefined} mark */
  const holder = (mark) => lobby.joined.find((each) => each.mark === mark && !each.own);
  const wanted = [typed.mark, own?.mark, seated?.mark, lobby.known?.mark, ...MARKS.filter((mark) => !state?.seats.some((each) => each.phone && each.mark === mark)), ...MARKS];
  const mark = wanted.find((each) => each !== undefined && !holder(each));
  const usual = own?.name ?? seated?.name ?? lobby.known?.name ?? "", name = typed.name ?? usual;
  const reading = typed.reading ?? (name.trim() === usual ? lobby.reading ?? "" : "");
  /** @param {typeof typed} changes */
  const edit = (changes) => {
    typed = { ...typed, ...changes };
    phone.fill({});
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    phone.order({ type: "join", name, mark, reading: typed.reading }, t("page.join.send"));
  };
  /** @param {number} each */
  function colour(each) {
    const rival = holder(each), label = t(`page.mark.${each + 1}`);
    return h(each === mark ? "button.chosen" : "button", { type: "button", disabled: !!rival, "aria-pressed": String(each === mark),
      "aria-label": rival ? t("page.join.taken", { mark: label, name: rival.name }) : label, onclick: () => edit({ mark: each }) },
    marked(each, "", rival ? "" : "big"));
  }
  const unchanged = own?.name === name.trim() && own.mark === mark && reading.normalize("NFKC").trim() === (lobby.reading ?? "");
  const close = () => {
    open = false;
    phone.fill({});
  };
  return [
    h("h2.period", {}, t("page.join.title")),
    !own && name === lobby.known?.name && greeting(lobby.known),
    h("form.stack", { onsubmit },
      nameInput(t("page.seat.rename"), name, (name) => edit({ name })),
      h("div", { role: "group", "aria-labelledby": "colours" }, h("small", { id: "colours" }, t("page.join.colour")), h("div.row.even.marks", {}, MARKS.map(colour))),
      readingInput(reading, (reading) => edit({ reading })),
      h("button.primary", { disabled: unchanged || mark === undefined }, t(mark === undefined ? "page.join.full" : unchanged ? "page.join.done" : own ? "page.join.change" : "page.join.send"))),
    h("section.panel.stack", { role: "status" },
      h("h2", {}, t(lobby.joined.length ? "page.join.joined" : "page.join.nobody")),
      lobby.joined.map((each) => marked(each.mark, each.own ? t("page.join.you", { name: each.name }) : each.name)),
      own && h("small", {}, t(lobby.inviting && lobby.kiosk ? "page.join.at_kiosk" : "page.join.later"))),
    own && lobby.may_start && button(t("page.setup.open"), () => openSetup(phone)),
    own && sendButton(phone, t("page.join.leave"), { type: "unjoin" }),
    practise(lobby, phone, name),
    state && button(t("page.join.back"), close, "", "closes"),
  ];
}
