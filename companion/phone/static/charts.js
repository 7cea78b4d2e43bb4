// Charts of the whole game, and what can be saved from it.
import { h } from "./dom.js";
import { look, t } from "./parts.js";

const LEFT = 62, RIGHT = 286, MARK = 12, DIGIT = 9, AXIS = 16, FLAG = 15;
const STEPS = [1, 2, 5, 10, 20, 50, 100], MOST_TICKS = 7;

/** ①, ② and so on. @param {number} index */
export const flagName = (index) => String.fromCodePoint(0x2460 + index);

/** Marks that would touch stand side by side: one above the other would be a false signal. @param {number[]} heights */
function columnsOf(heights) {
  /** @type {number[]} */
  const columns = [];
  for (const height of heights) {
    const taken = columns.filter((_, index) => Math.abs(heights[index] - height) < MARK);
    columns.push(heights.findIndex((_, column) => !taken.includes(column)));
  }
  return columns;
}

/** The unbroken stretches of a line. @param {number[]} values @param {number[]} crashes */
function runs(values, crashes) {
  /** @type {number[][][]} */
  const found = [[]];
  values.forEach((value, point) => {
    if (crashes.includes(point)) {
      found[found.length - 1].push([point - 0.5, 0]);
      found.push([[point - 0.5, values[0]]]);
    }
    found[found.length - 1].push([point, value]);
  });
  return found;
}

/**
 * Point n is after round or turn n.
 * @param {{values: number[], style: string, shape: string}[]} lines
 * @param {number} height @param {(value: number) => string} show @param {string} label
 * @param {number[]} crashes on the way to these points, the lines fall to nothing, and begin anew from their first values
 * @param {number[]} flags points that are marked and numbered
 */
export function chart(lines, height, show, label, crashes = [], flags = []) {
  const all = lines.flatMap(({ values }) => values);
  const low = crashes.length ? 0 : Math.min(...all), high = Math.max(...all);
  const y = (/** @type {number} */ value) => 6 + (height - 12) * (high > low ? (high - value) / (high - low) : 0.5);
  const ends = lines.map(({ values }) => y(values[values.length - 1])), columns = columnsOf(ends);
  const left = Math.max(LEFT, DIGIT * Math.max(show(low).length, show(high).length));
  const right = RIGHT - MARK * Math.max(...columns);
  const last = lines[0].values.length - 1, step = STEPS.find((each) => last <= each * MOST_TICKS) ?? last;
  const x = (/** @type {number} */ point) => left + ((right - left) * point) / Math.max(1, last);
  return h("svg.chart", { viewBox: `0 0 300 ${height + AXIS}`, role: "img", "aria-label": label },
    [low, high].map((value) => [
      h("polyline.grid", { points: `${left},${y(value)} ${right},${y(value)}` }),
      h("text.axis", { x: left - 4, y: y(value) + 4, "text-anchor": "end" }, show(value)),
    ]),
    lines[0].values.map((_, point) => point % step === 0 && [
      h("polyline.grid", { points: `${x(point)},6 ${x(point)},${height - 2}` }),
      h("text.axis.period-number", { x: x(point), y: height + AXIS - 3, "text-anchor": "middle" }, String(point)),
    ]),
    lines.map(({ values, style, shape }, at) => [
      runs(last ? values : [...values, ...values], crashes).map((run) =>
        h(`polyline.${style}`, { points: run.map(([point, value]) => `${x(point)},${y(value)}`).join(" ") })),
      h(`text.${style}`, { x: right + 4 + MARK * columns[at], y: ends[at] + 4 }, shape),
    ]),
    flags.map((point, index) => [h("polyline.flag", { points: `${x(point)},6 ${x(point)},${height - 6}` }),
      h("text.flag", { x: Math.min(...flags.slice(index).map((later, apart) => x(later) - apart * FLAG)), y: 2 }, flagName(index))]),
    crashes.map((point) => h("text.cross", { x: x(point - 0.5), y: y(0) + 5 }, "✕")));
}

/** @param {import("./page.js").State} state @param {number[][]} standings @param {(value: number) => string} show */
export function standingsChart(state, standings, show) {
  const lines = standings.map((values, seat) => ({ values, ...look(state, seat) }));
  const title = t(`${state.game}.standings`);
  return [h("h2", {}, title), h("div.panel", {}, chart(lines, 150, show, title))];
}

/** @param {string} label @param {string} file @param {Record<string, string>} query */
const link = (label, file, query) =>
  h("a", { href: `files/${file}${location.search}&${new URLSearchParams(query)}`, target: "_blank" }, label);
export const warning = () => /Android/.test(navigator.userAgent) && h("small", {}, t("page.save.warning"));

/** @param {string} lang */
export const finishedGame = (lang) => [
  h("h2", {}, t("page.save.game")),
  warning(),
  h("div.row.even", {}, link(t("page.save.record"), "record.json", { lang }), link(t("page.save.ledger"), "ledger.csv", { lang })),
];
