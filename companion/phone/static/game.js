// The Game tab: a game's own screen, with what every game shares.
import { finishedGame, standingsChart } from "./charts.js";
import { coach } from "./coach.js";
import { entryScreen } from "./entry.js";
import { feed } from "./feed.js";
import { isSideways } from "./layout.js";
import { hasUrgentNews } from "./lessons.js";
import { games, retrying } from "./loading.js";
import { button, names, sendButton, t } from "./parts.js";
import { ending } from "./playtest.js";
import { playAgain, takeBack } from "./proposals.js";
import { bigScreenKey } from "./seats.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./page.js").Screen} Screen */

/** @param {State} state @param {Phone} phone @returns {Screen} */
export function screenOf(state, phone) {
  const screen = games[state.game].screen(state, phone);
  const { due, awaited, entry, entering } = state;
  if (state.standings) {
    const where = t(state.ended_early ? "page.results.early" : "page.results.over");
    return { ...screen, where, wait: t("page.results.wins", { names: names(state, state.winners) }) };
  }
  if (entry) {
    const ask = (due === "roll" && screen.roll) || entry.question;
    return { ...screen, ask, brief: null, raised: false, ...entryScreen(state, entry, phone) };
  }
  if (due === "roll" && awaited[0] === state.seat) {
    return { ...screen, ask: screen.roll ?? t(state.kiosk ? "page.roll_hint" : "page.roll_here"), raised: false, controls: sendButton(phone, t("page.roll"), { type: "roll" }, "", "primary") };
  }
  const cards = entering == null ? t("page.waiting_cards") : t("page.waiting_entry", { name: state.seats[entering].name });
  return { ...screen, wait: screen.wait ?? (awaited.length ? t("page.waiting_for", { names: names(state, awaited) }) : cards) };
}

/** @param {State} state @param {Screen} screen @param {Phone} phone @param {import("./link.js").Link} link @param {import("./lessons.js").Lessons} lessons */
export function gameTab(state, screen, phone, link, lessons) {
  const { standing = String } = games[state.game];
  const told = [lessons.draw(state, screen.main), feed(state, screen.byTurn)];
  const playtest = state.standings && ending(state, phone, link);
  return [state.seat === null && bigScreenKey(), screen.ranking, state.standings && [playAgain(state, phone), analysis(state, phone), tonight(state, phone, link)], playtest?.review, !isSideways() && screen.above,
    coach(state, phone, link), takeBack(state, phone),
    hasUrgentNews(state) ? told.reverse() : told,
    state.standings && [standingsChart(state, state.standings, standing), finishedGame(link.lang), playtest?.bgStats], screen.main];
}

/** Its script is loaded when it is first asked for. @type {typeof import("./analysis.js") | undefined} */
let analyst;

/** @param {State} state @param {Phone} phone */
function analysis(state, phone) {
  if (analyst && phone.form.analysis) return analyst.draw(state, phone);
  return state.has_bots && button(t("page.analysis.open"), async () => {
    analyst = analyst ?? await retrying((attempt) => import(`./analysis.js?${attempt}`));
    phone.fill({ analysis: true });
  }, t("page.analysis.open_sub"));
}

/** It too is loaded when it is first asked for. @type {typeof import("./people.js") | undefined} */
let people;

/** @param {State} state @param {Phone} phone @param {import("./link.js").Link} link */
export function tonight(state, phone, link) {
  if (people && phone.form.people) return people.draw(state, phone, link);
  return button(t("page.people.tonight"), async () => {
    people = people ?? await retrying((attempt) => import(`./people.js?${attempt}`));
    phone.fill({ people: true });
  }, t("page.people.open"));
}

/** What is shown at the top and must not be missed. @param {State} state */
export const news = (state) => JSON.stringify([state.winners, state.feed.filter(({ aside }) => aside), state.entry, games[state.game].news?.(state)]);
