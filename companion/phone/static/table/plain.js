// The view of a game that has none of its own: the news, and everyone's score.
import { amount, h } from "./parts.js";

const nothing = () => undefined;
export { nothing as where, nothing as prompt, nothing as board, nothing as ticker, nothing as moment, nothing as keepsake };

/** @param {import("./view.js").State} state */
export const news = (state) => state.big.news;

/** @param {number} value */
export const standing = (value) => String(value).replace("-", "−");

/** @param {import("./view.js").State} state @param {number} seat */
export const figures = ({ big: { scores } }, seat) => scores && h("div.score", {}, amount(standing(scores[seat])));
