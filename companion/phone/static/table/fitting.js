// What follows each drawing: text is fitted to its room, and figures count up to their new values.

const NARROWEST = 0.3; // of a line's natural width. Beyond that, it is cut short.
const SMALLEST = 0.4, SMALLEST_NEWS = 0.8, STEP = 0.94;
const COUNT_MS = 750;
const NUMBER = /\d[\d,]*/;

/** @param {string} selector @returns {[HTMLElement, HTMLElement][]} each with its one child */
const wrapped = (selector) => [...document.querySelectorAll(selector)]
  .map((outer) => /** @type {[HTMLElement, HTMLElement]} */ ([outer, outer.firstElementChild]));

/** Sizes are those of the layout, which no animation alters. */
export function fit() {
  for (const [outer, inner] of wrapped(".fits")) {
    const overflows = () => inner.offsetHeight > outer.clientHeight;
    for (let size = 1; size > SMALLEST && overflows();) {
      const kept = !outer.matches(".news") ? Infinity : size > SMALLEST_NEWS ? 2 : 1; // older news makes way
      if (inner.childElementCount > kept) inner.lastElementChild?.remove();
      else inner.style.fontSize = `${(size *= STEP)}em`;
    }
  }
  const lines = wrapped(".line").map(([outer, inner]) => ({ inner, room: outer.clientWidth, wanted: inner.offsetWidth }));
  for (const { inner, room, wanted } of lines.filter((each) => each.wanted > each.room)) {
    const scale = Math.max(NARROWEST, room / wanted);
    inner.style.cssText = `transform: scaleX(${scale}); ${scale > NARROWEST ? "" : `max-width: ${room / scale}px`}`;
  }
}

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {WeakMap<Element, string>} */
const targets = new WeakMap();

/** @param {string} text */
const numberIn = (text) => Number(NUMBER.exec(text)?.[0].replace(/,/g, ""));

export function count() {
  for (const figure of document.querySelectorAll(".amount")) {
    const text = figure.textContent ?? "";
    const old = targets.get(figure) ?? (figure.hasAttribute("data-rises") ? text.replace(NUMBER, "0") : text);
    targets.set(figure, text);
    if (old === text || old.replace(NUMBER, "") !== text.replace(NUMBER, "") || isCalm()) continue;
    const from = numberIn(old), to = numberIn(text), began = performance.now();
    const step = () => {
      if (targets.get(figure) !== text || !figure.matches(".amount")) return;
      const left = Math.max(0, 1 - (performance.now() - began) / COUNT_MS);
      figure.textContent = left ? text.replace(NUMBER, Math.round(to - (to - from) * left ** 2).toLocaleString("en")) : text;
      if (left) requestAnimationFrame(step);
    };
    step();
  }
}
