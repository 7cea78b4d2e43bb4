// A grey town that each measure makes greener. It is drawn with the icons of the cards.
import { h, line, look, picture, scatter } from "/table/parts.js";

/** @typedef {import("../types.js").State & { big: import("/types.js").Big & { game: import("../types.js").World } }} State */

const GREEN_AT = 1.5; // measures a round, of the two on offer, that leave no smog
const PLOTS = 24; // more than a game has measures, unless an edition makes it longer
const STRIDE = 7; // from one plot to the next, so that they fill the land evenly
const TOWN = ["house", "office", "factory", "tower", "office", "factory", "house", "tower", "factory", "office", "tower", "factory", "house"];
const FLOWERS = 40;
const HILLS = ["M0 26Q14 8 32 20T68 16T100 12V100H0z", "M0 40Q22 24 48 38T100 32V100H0z", "M0 62Q30 74 58 62T100 66V100H0z"];

/** @param {State} state @param {import("/dom.js").Child} over in the sky */
export function world(state, over) {
  const { measures, taken } = state.big.game;
  const green = Math.min(1, taken.length / (GREEN_AT * state.view.rounds));
  const hills = (/** @type {string} */ style) =>
    h(`svg.hills.${style}`, { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, HILLS.map((d) => h("path", { d })));
  return h("div.world", { style: `--green: ${green}` },
    h("div.clear", {}, h("div.sun"), h("div.rainbow"), [0, 1, 2].map((index) => h("div.cloud", { style: `--index: ${index}` }))),
    h("div.land", {},
      h("div.town", {}, TOWN.map((icon, index) => h("div", { style: `--size: ${(icon === "house" ? 0.5 : 0.75) + 0.4 * scatter(index, 1)}` },
        picture(state, `icon.${icon}.3d4c5c`),
        icon === "factory" && green < (index + 1) / TOWN.length && [0, 1, 2].map((puff) => h("i.smoke", { style: `--index: ${puff + scatter(index, 2)}` }))))),
      hills("bare"), hills("lush"),
      h("div", {}, Array.from({ length: Math.floor(FLOWERS * green ** 2) }, (_, index) =>
        h(`i.flower.mark${index % 5}`, { style: `left: ${100 * scatter(index, 3)}%; bottom: ${14 + 42 * scatter(index, 4)}%` }))),
      h("div", {}, taken.map((_, index) => plot(state, index)))),
    over,
    h("div.legend", {}, measures.map(({ card, name, icon }) => {
      const count = taken.filter((each) => each.card === card).length;
      return h(count ? "div" : "div.none", {}, picture(state, `icon.${icon}`), line("", name), h("b", {}, count));
    })));
}

/** The latest has a sign that names it. @param {State} state @param {number} index */
function plot(state, index) {
  const { measures, taken } = state.big.game, { card, seat } = taken[index];
  const measure = measures.find((each) => each.card === card), place = (11 + STRIDE * index) % PLOTS;
  if (!measure) return null;
  const x = 6 + (88 * (place + (index < PLOTS ? 0 : scatter(index, 5)))) / PLOTS, depth = [0, 2, 1][place % 3] / 2;
  const { style, shape } = look(state, seat), icon = () => picture(state, `icon.${measure.icon}.${measure.colour}`);
  const latest = index === taken.length - 1 && !state.standings;
  return h(`div.measure.${measure.icon}.${latest ? "latest" : ""}`, { "data-key": card, style: `left: ${x}%; --depth: ${depth}; z-index: ${latest ? 4 : 3 - 2 * depth}` },
    measure.icon === "turbine" ? turbine() : [icon(), icon(), icon()],
    latest && h("div.sign", { style: `--x: ${x}%` }, h(`span.${style}`, {}, shape), " ", measure.name));
}

/** Unlike the card's, it turns. */
const turbine = () => [
  h("svg", { viewBox: "0 0 100 100" }, h("path", { d: "M48.5 36h3L54 100h-8z" })),
  h("svg.rotor", { viewBox: "0 0 100 100" }, [0, 120, 240].map((turn) =>
    h("path", { d: "M50 39C42 26 47 12 50 0c3 12 5 26 0 39z", transform: `rotate(${turn} 50 36)` }))),
];
