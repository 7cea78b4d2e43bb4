// Charts of the whole game, and what can be saved from it.
import { h } from "./dom.js";
import { look, t, toggle } from "./parts.js";

const LEFT = 62, RIGHT = 286, MARK = 12, DIGIT = 9;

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

/**
 * @param {{values: number[], style: string, shape: string, crosses?: number[]}[]} lines `crosses` are points to mark
 * @param {number} height @param {(value: number) => string} show @param {string} label
 */
export function chart(lines, height, show, label) {
  const all = lines.flatMap(({ values }) => values);
  const low = Math.min(...all), high = Math.max(...all);
  const y = (/** @type {number} */ value) => 6 + (height - 12) * (high > low ? (high - value) / (high - low) : 0.5);
  const ends = lines.map(({ values }) => y(values[values.length - 1])), columns = columnsOf(ends);
  const left = Math.max(LEFT, DIGIT * Math.max(show(low).length, show(high).length));
  const right = RIGHT - MARK * Math.max(...columns);
  return h("svg.chart", { viewBox: `0 0 300 ${height}`, role: "img", "aria-label": label },
    [low, high].map((value) => [
      h("polyline.grid", { points: `${left},${y(value)} ${right},${y(value)}` }),
      h("text.axis", { x: left - 4, y: y(value) + 4, "text-anchor": "end" }, show(value)),
    ]),
    lines.map(({ values, style, shape, crosses = [] }, at) => {
      const line = values.length > 1 ? values : [...values, ...values];
      const x = (/** @type {number} */ index) => left + ((right - left) * index) / (line.length - 1);
      return [
        h(`polyline.${style}`, { points: line.map((value, index) => `${x(index)},${y(value)}`).join(" ") }),
        h(`text.${style}`, { x: right + 4 + MARK * columns[at], y: ends[at] + 4 }, shape),
        line.map((value, index) => crosses.includes(index) && h("text.cross", { x: x(index), y: y(value) + 5 }, "✕")),
      ];
    }));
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
const warning = () => /Android/.test(navigator.userAgent) && h("small", {}, t("page.save.warning"));

/** @param {string} lang */
export const finishedGame = (lang) => [
  h("h2", {}, t("page.save.game")),
  warning(),
  h("div.row.even", {}, link(t("page.save.record"), "record.json", { lang }), link(t("page.save.ledger"), "ledger.csv", { lang })),
];

/** What has been chosen for the kit, as its query. @type {Record<string, string>} */
const chosen = {};
let showsChoices = false;

/** @param {string} lang @param {() => void} changed */
export function kit(lang, changed) {
  /** @param {string} label @param {string} name @param {string} value */
  const choice = (label, name, value) => toggle(label, chosen[name] === value, () => {
    if (chosen[name] === value) delete chosen[name];
    else chosen[name] = value;
    changed();
  });
  const oninput = (/** @type {InputEvent} */ { target }) => {
    chosen.back_offset = /** @type {HTMLInputElement} */ (target).value;
    if (!chosen.back_offset) delete chosen.back_offset;
    changed();
  };
  return [
    h("h2", {}, t("page.save.kit")),
    toggle(t("page.save.choices"), showsChoices, () => {
      showsChoices = !showsChoices;
      changed();
    }),
    showsChoices && h("div.stack", {},
      h("div.row.even", {}, choice(t("page.save.front"), "sides", "front"), choice(t("page.save.low_ink"), "ink", "low")),
      choice(t("page.save.since"), "since", "shipped"),
      h("div.row.even", {}, choice(t("page.save.stickers"), "what", "stickers"), choice(t("page.save.test_sheet"), "what", "test_sheet")),
      h("label", {}, t("page.save.offset"), h("input", { type: "text", value: chosen.back_offset ?? "", placeholder: "0,0", maxlength: 20, oninput }))),
    warning(),
    h("div.row.even", {}, [["A4", "a4"], ["Letter", "letter"]].map(([label, paper]) => link(label, "kit.pdf", { lang, paper, ...showsChoices && chosen }))),
  ];
}
