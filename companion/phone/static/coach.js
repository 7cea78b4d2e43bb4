// Practising, hints, and why the computers made their moves.
import { act, button, h, player, sendButton, t } from "./parts.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./link.js").Link} Link */

/** What was asked for. It is shown while `about` holds, and has no `answer` until the table has given one.
 * @type {{about: string, page?: number, answer?: import("./types.js").Hint | import("./types.js").Why} | null} */
let asked = null;

/** A hint is for one position, and the reasons for one game. @param {State} state @param {boolean} hint */
const about = (state, hint) => JSON.stringify([state.id, state.seat, state.lang, hint && [state.prompt, state.own]]);

/** @param {State} state @param {import("./types.js").Reason} reason */
const told = (state, { seat, when, move, why }) => h("div", {},
  when && h("div.row", {}, h("div.grow", {}, player(state, seat)), h("small.fixed", {}, when)),
  h("b.gold", {}, move), why.map((line) => h("p.small", {}, line)));

/** Its keys stay in place, whoever's move it is. @param {State} state @param {Phone} phone @param {Link} link */
export function coach(state, phone, link) {
  const hints = state.hints && state.seat !== null, reasons = state.explains && state.seats.some(({ computer }) => computer);
  if (!hints && !reasons) return null;
  /** @param {typeof asked} next */
  const show = (next) => {
    asked = next;
    phone.fill({});
  };
  /** With no page, it asks for a hint. @param {number} [page] */
  const ask = (page) => async () => {
    const question = { about: about(state, page === undefined), page };
    show(question);
    const answer = await (page === undefined ? link.ask("hint", { prompt: state.prompt }) : link.ask("why", { page }));
    if (asked === question) show(answer && { ...question, answer });
  };
  if (asked && asked.about !== about(state, asked.page === undefined)) asked = null;
  const deciding = state.due !== "roll" && state.awaited.some((seat) => seat === state.seat);
  const answer = asked?.answer, page = asked?.page ?? 0;
  return h("div.stack.coach", {},
    h("div.row.even.small", {},
      hints && button(t("page.coach.hint"), deciding && ask(), state.table_hears ? t("page.coach.heard") : ""),
      reasons && button(t("page.coach.why"), ask(0))),
    asked && h("section.panel.stack", { role: "status" },
      !answer ? h("p", {}, t("page.coach.thinking")) : answer.note ? h("p", {}, answer.note)
        : answer.type === "why" ? answer.moves.map((reason) => told(state, reason)) : answer.reason && told(state, answer.reason),
      h("div.row.even.small", {},
        button(t("page.coach.close"), () => show(null), "", "closes"),
        answer?.type === "why" && answer.more && button(t("page.coach.earlier"), ask(page + 1)),
        answer?.type === "hint" && !answer.note && sendButton(phone, t("page.coach.follow"), act(/** @type {import("./page.js").Action} */ (answer.action)), "", "primary"))));
}

/** With a kiosk, practice starts there. @param {import("./types.js").Lobby} lobby @param {Phone} phone @param {string} name */
export const practise = ({ practice = [] }, phone, name = "") => practice.length > 0 && [
  h("h2", {}, t("page.coach.practise")),
  h("div.row.even", {}, practice.map(({ value, label }) => sendButton(phone, label, { type: "practise", name: value, player: name.trim() || t("page.setup.player", { number: 1 }) }))),
];
