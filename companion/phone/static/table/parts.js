// The pieces that the big screen is made of, besides the phone page's.
import { face, h, look, picture, t } from "../parts.js";

export { h, look, picture, t }; // so that a view needs one import

/** @typedef {import("../page.js").State} State */
/** @typedef {import("../dom.js").Child} Child */

/** One line of text, which is condensed until it fits. @param {string} style @param {Child[]} children */
export const line = (style, ...children) => h(`div.line.${style}`, {}, h("span", {}, children));

/** Its text, and all that is sized in em, shrinks until it fits. @param {string} style @param {Child[]} children */
export const box = (style, ...children) => h(`div.fits.${style}`, {}, h("div", {}, children));

/** A figure that counts its way to each new value, and with `rises` from 0 when it appears. @param {string | number} text */
export const amount = (text, rises = false) => h("b.amount", { "data-rises": rises }, text);

/** @param {string} style @param {string} shape @param {Child} name */
export const named = (style, shape, name) => h(`div.who.${style}`, {}, h("span", { "aria-hidden": "true" }, shape), line("", name));

/** @param {State} state @param {number} seat */
export const who = (state, seat) => named(look(state, seat).style, look(state, seat).shape, [face(state, seat), state.seats[seat].name]);

/** With `caption`, words go under it. @param {Child} caption */
export const joinCode = (caption) => h("div.code", {}, h("img", { src: `/join.svg${location.search}`, alt: t("big.join.code") }), caption);

/** The same scatter at each drawing, from 0 to 1. @param {number} index @param {number} salt */
export const scatter = (index, salt) => Math.abs(Math.sin(index * 12.9898 + salt * 78.233) * 43758.5453) % 1;

/** Things that fall down the screen. @param {string} style @param {number} count */
export const shower = (style, count) => h(`div.shower.${style}`, { "aria-hidden": "true" }, Array.from({ length: count }, (_, index) =>
  h(`i.mark${index % 5}`, { style: `left: ${100 * scatter(index, 1)}%; --delay: ${2.5 * scatter(index, 2)}s; --turn: ${scatter(index, 3) - 0.5}` })));
