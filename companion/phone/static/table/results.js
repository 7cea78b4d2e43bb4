// Between games: the result, and beside it each panel in turn.
import { SHAPES, names } from "../parts.js";
import { crown } from "./moments.js";
import { box, h, joinCode, line, look, named, t, who } from "./parts.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("../types.js").Panel} Panel */

const ASK_MS = 4000;
const PANEL_MS = 12000;
const MOST_TICKS = 10;

/** @type {import("../types.js").Panels | null} */
let fetched = null;
let timer = 0;
/** When the result first had the screen to itself. @type {number | null} */
let since = null;

/** Some panels take a while to work out, so the table is asked again and again. @param {State | null} state @param {import("../link.js").Link} link @param {() => void} changed */
export function followPanels(state, link, changed) {
  if (!state?.standings) {
    clearInterval(timer);
    [fetched, timer, since] = [null, 0, null];
  } else if (!timer) {
    timer = setInterval(async () => {
      fetched = await link.ask("panels") ?? fetched;
      changed();
    }, ASK_MS);
  }
}

/** @param {State} state @param {import("./view.js").View} view */
export function results(state, view) {
  const sent = fetched?.game === state.id ? fetched.panels : [], keepsake = view.keepsake(state);
  const panels = [...[standings(state, view), ...sent].map((each) => ({ title: each.title, body: panel(state, each) })), ...keepsake ? [keepsake] : []];
  since = since ?? performance.now();
  const turn = Math.floor((performance.now() - since) / PANEL_MS) % panels.length;
  return h("div.after", {},
    h("div.result", {},
      line("headline.won", state.big.finale?.told.title ?? t("page.results.wins", { names: names(state, state.winners) })),
      box("ranking", ranking(state, view), state.big.finale?.told.details?.map((detail) => h("p", {}, detail)))),
    h("div.slide", { "data-key": turn },
      h("div.heading", {}, line("", panels[turn].title), panels.length > 1 && h("div.dots", {}, panels.map((_, index) => h(index === turn ? "i.on" : "i")))),
      panels[turn].body),
    h("div.next", {}, joinCode(null), box("", h("b", {}, t("big.join.next")),
      h("p", {}, state.lobby.joined.length ? t("big.join.joined", { names: state.lobby.joined.map(({ name }) => name).join(t("page.comma")) }) : t("big.join.how")))));
}

/** A game with no finale has only its scores and its winners. @param {State} state @param {import("./view.js").View} view */
function ranking(state, view) {
  const scored = (state.big.scores ?? []).map((value, seat) => ({ seat, value, place: 0, text: view.standing(value), made_of: "" }));
  const won = (/** @type {number} */ seat) => state.winners.includes(seat);
  const totals = state.big.finale?.totals ?? scored.sort((a, b) => Number(won(b.seat)) - Number(won(a.seat)) || b.value - a.value);
  return totals.map(({ seat, place, text, made_of: madeOf }, index) => h(`div.ranked.${won(seat) ? "crowned" : ""}`, { style: `--index: ${index}` },
    h("b", {}, won(seat) ? crown() : place > 0 && t(`page.results.place${place}`)),
    h("div", {}, who(state, seat), madeOf && line("made-of", madeOf)), h("b.sum", {}, text)));
}

/** @param {State} state @param {import("./view.js").View} view @returns {Panel} */
function standings(state, view) {
  const lines = state.standings ?? [], all = lines.flat(), every = Math.ceil(lines[0].length / MOST_TICKS);
  const levels = [...new Set([Math.min(...all), Math.max(...all)])];
  return { title: t(`${state.game}.standings`), rows: [], notes: [], plot: { lines, flags: [],
    levels: levels.map((value) => [value, view.standing(value)]), ticks: lines[0].flatMap((_, point) => point % every ? [] : [[point, String(point)]]) } };
}

/** @param {State} state @param {Panel} panel */
const panel = (state, { plot: lines, rows, notes }) => h(`div.sheet.${lines && rows.length + notes.length ? "both" : ""}`, {},
  lines && plot(state, lines),
  rows.length + notes.length > 0 && box("", rows.map(({ name, value, detail, mark }) => h("div.entry", {},
    h("div", {}, mark === null ? named("", "", name) : named(`mark${mark}`, SHAPES[mark], name), detail && h("p", {}, detail)),
    h("b", {}, value))), notes.map((note) => h("p.note", {}, note))));

/** The lines stretch to fill the panel, so the words are laid over them. @param {State} state @param {import("../types.js").Plot} plot */
function plot(state, { lines, levels, ticks, flags }) {
  const all = [...lines.flat(), ...levels.map(([value]) => value)], low = Math.min(...all), high = Math.max(...all);
  const x = (/** @type {number} */ point) => (100 * point) / Math.max(1, lines[0].length - 1);
  const y = (/** @type {number} */ value) => high > low ? (100 * (high - value)) / (high - low) : 50;
  const ends = lines.map((values) => y(values[values.length - 1]));
  const widest = Math.max(0, ...levels.map(([, label]) => label.length));
  return h("div.plot", { style: `--digits: ${widest}` },
    levels.map(([value, label]) => h("div.level", { style: `top: ${y(value)}%` }, h("span", {}, label))),
    ticks.map(([point, label]) => h("div.tick", { style: `left: ${x(point)}%` }, h("span", {}, label))),
    flags.map(([point, label]) => h("div.flag", { style: `left: ${x(point)}%` }, h("b", {}, label))),
    h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines.map((values, seat) =>
      h(`polyline.${look(state, seat).style}`, { points: values.map((value, point) => `${x(point)},${y(value)}`).join(" ") }))),
    // Shapes that would touch stand side by side.
    ends.map((end, seat) => h(`b.end.${look(state, seat).style}`,
      { style: `top: ${end}%; --beside: ${ends.slice(0, seat).filter((other) => Math.abs(other - end) < 5).length}` }, look(state, seat).shape)));
}
