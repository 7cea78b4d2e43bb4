// Charts of the whole game, and what can be saved from it.
import { h } from "./dom.js";
import { look, t, yen } from "./parts.js";

const LEFT = 62, RIGHT = 286;

/**
 * @param {{values: number[], style: string, shape: string}[]} lines
 * @param {number} height @param {(value: number) => string} show @param {string} label
 */
function chart(lines, height, show, label) {
  const all = lines.flatMap(({ values }) => values);
  const low = Math.min(...all), high = Math.max(...all);
  const y = (/** @type {number} */ value) => 6 + (height - 12) * (high > low ? (high - value) / (high - low) : 0.5);
  return h("svg.chart", { viewBox: `0 0 300 ${height}`, role: "img", "aria-label": label },
    [low, high].map((value) => [
      h("polyline.grid", { points: `${LEFT},${y(value)} ${RIGHT},${y(value)}` }),
      h("text.axis", { x: LEFT - 4, y: y(value) + 4, "text-anchor": "end" }, show(value)),
    ]),
    lines.map(({ values, style, shape }) => {
      const line = values.length > 1 ? values : [...values, ...values];
      const points = line.map((value, x) => `${LEFT + ((RIGHT - LEFT) * x) / (line.length - 1)},${y(value)}`);
      return [h(`polyline.${style}`, { points: points.join(" ") }), h(`text.${style}`, { x: RIGHT + 2, y: y(line[line.length - 1]) + 4 }, shape)];
    }));
}

/** @param {import("./types.js").State} state @param {number[][]} standings */
export function standingsChart(state, standings) {
  const lines = standings.map((values, seat) => ({ values, ...look(state, seat) }));
  const title = t(`charts.${state.game}`);
  return [h("h2", {}, title), h("div.panel", {}, chart(lines, 150, state.game === "kabu" ? yen : String, title))];
}

/** @param {import("./types.js").KabuState} state @param {import("./types.js").Prices[]} prices */
export const priceCharts = (state, prices) => [
  h("h2", {}, h("span.down", {}, `● ${t("charts.price")} `), h("span.warn", {}, `▶ ${t("charts.fair")}`)),
  prices.slice(0, state.stocks.length).map(({ price, fair }, index) => {
    const { name, sector } = state.stocks[index];
    const lines = [{ values: fair, style: "warn", shape: "▶" }, { values: price, style: "down", shape: "●" }];
    return h(`div.stock.${sector}`, {}, h("b", {}, name), h("small", {}, t(`kabu.sector.${sector}`)),
      chart(lines, 70, yen, t("k.history", { prices: price.slice(-4).map(yen).join(" ") })));
  }),
];

/** The finished game, or else the kit. @param {boolean} finished @param {string} lang */
export function downloads(finished, lang) {
  /** @param {string} label @param {string} file */
  const link = (label, file, more = "") => h("a", { href: `files/${file}${location.search}&lang=${lang}${more}`, target: "_blank" }, label);
  return [h("h2", {}, t(finished ? "save.game" : "save.kit")), h("div.row.even", {}, finished
    ? [link(t("save.record"), "record.json"), link(t("save.ledger"), "ledger.csv")]
    : [link("A4", "kit.pdf"), link("Letter", "kit.pdf", "&paper=letter")])];
}
