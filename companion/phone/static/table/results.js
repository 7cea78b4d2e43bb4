// Between games: the result, and beside it each panel in turn.
import { SHAPES, names } from "../parts.js";
import { crown } from "./moments.js";
import { box, h, joinCode, line, look, named, t, who } from "./parts.js";
import { lookBack } from "./then.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("../types.js").Panel} Panel */
/** @typedef {(flag: import("../types.js").Flag) => Promise<void>} Open */

const ASK_MS = 4000;
const PANEL_MS = 12000;
const MOST_TICKS = 10;

/** @type {import("../types.js").Panels | null} */
let fetched = null;
let timer = 0;
/** The panel that was first shown or last chosen, and when. @type {{turn: number, since: number} | null} */
let chosen = null;

/** Some panels take a while to work out, so the table is asked again and again. @param {State | null} state @param {import("../link.js").Link} link @param {() => void} changed */
export function followPanels(state, link, changed) {
  if (!state?.standings) {
    clearInterval(timer);
    [fetched, timer, chosen] = [null, 0, null];
  } else if (!timer) {
    timer = setInterval(async () => {
      fetched = await link.ask("panels") ?? fetched;
      changed();
    }, ASK_MS);
  }
}

/** @param {State} state @param {import("./view.js").View} view @param {() => void} changed */
export function results(state, view, changed) {
  /** @type {Open} */
  const open = (flag) => lookBack(state, flag, () => choose(turn));
  /** @param {number} next */
  const choose = (next) => {
    chosen = { turn: next, since: performance.now() };
    changed();
  };
  const sent = fetched?.game === state.id ? fetched.panels : [], keepsake = view.keepsake(state);
  const panels = [...[standings(state, view), ...sent].map((each) => ({ title: each.title, body: panel(state, each, open), tall: Boolean(each.plot?.flags.length) })),
    ...keepsake ? [{ ...keepsake, tall: false }] : []];
  chosen = chosen ?? { turn: 0, since: performance.now() };
  const turn = (chosen.turn + Math.floor((performance.now() - chosen.since) / PANEL_MS)) % panels.length;
  return h(`div.after.${panels[turn].tall ? "tall" : ""}`, {},
    h("div.result", {},
      line("headline.won", state.big.finale?.told.title ?? t("page.results.wins", { names: names(state, state.winners) })),
      box("ranking", ranking(state, view), state.big.finale?.told.details?.map((detail) => h("p", {}, detail)))),
    h("div.slide", { "data-key": turn },
      h("button.heading", { type: "button", onclick: () => choose(turn + 1) }, line("", panels[turn].title), panels.length > 1 && h("div.dots", {}, panels.map((_, index) => h(index === turn ? "i.on" : "i")))),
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

/** @param {State} state @param {Panel} panel @param {Open} open */
const panel = (state, { plot: lines, rows, notes }, open) => h(`div.sheet.${lines?.flags.length ? "both" : ""}`, {},
  lines && plot(state, lines, open),
  lines && lines.flags.length > 0 && h("div.turning", {}, lines.flags.map((flag, index) =>
    h("button", { type: "button", onclick: () => open(flag) }, h("b", {}, index + 1), box("", flag.label), h("span", { "aria-hidden": "true" }, "›")))),
  rows.length + notes.length > 0 && box("", rows.map(({ name, value, detail, mark }) => h("div.entry", {},
    h("div", {}, mark === null ? named("", "", name) : named(`mark${mark}`, SHAPES[mark], name), detail && h("p", {}, detail)),
    h("b", {}, value))), notes.map((note) => h("p.note", {}, note))));

/** The lines stretch to fill the panel, so the words are laid over them. @param {State} state @param {import("../types.js").Plot} plot @param {Open} open */
function plot(state, { lines, levels, ticks, flags }, open) {
  const all = [...lines.flat(), ...levels.map(([value]) => value)], low = Math.min(...all), high = Math.max(...all);
  const x = (/** @type {number} */ point) => (100 * point) / Math.max(1, lines[0].length - 1);
  const y = (/** @type {number} */ value) => high > low ? (100 * (high - value)) / (high - low) : 50;
  const ends = lines.map((values) => y(values[values.length - 1]));
  const widest = Math.max(0, ...levels.map(([, label]) => label.length));
  return h("div.plot", { style: `--digits: ${widest}` },
    levels.map(([value, label]) => h("div.level", { style: `top: ${y(value)}%` }, h("span", {}, label))),
    ticks.map(([point, label]) => h("div.tick", { style: `left: ${x(point)}%` }, h("span", {}, label))),
    flags.map((flag, index) => h("div.flag", { style: `left: ${x(flag.point)}%`, onclick: () => open(flag) }, h("b", {}, index + 1))),
    h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines.map((values, seat) =>
      h(`polyline.${look(state, seat).style}`, { points: values.map((value, point) => `${x(point)},${y(value)}`).join(" ") }))),
    // Shapes that would touch stand side by side.
    ends.map((end, seat) => h(`b.end.${look(state, seat).style}`,
      { style: `top: ${end}%; --beside: ${ends.slice(0, seat).filter((other) => Math.abs(other - end) < 5).length}` }, look(state, seat).shape)));
}
