// Readings (furigana) over the game's terms, for a child. companion/text/readings.py makes the glossary.
import { retrying } from "./loading.js";
import { h, t, toggle } from "./parts.js";
import { store } from "./store.js";

/** @typedef {{pattern: string, terms: Record<string, string | undefined>}} Glossary */

/** By game; null while it loads. @type {Map<string, Glossary | null>} */
const glossaries = new Map();
/** All that this page has seen, since the story keeps the names of those who have left. @type {Set<string>} */
const names = new Set();
const LEFT_ALONE = ".name, .request, .unseen, svg, option";

const chosen = () => store.get("furigana") === "on";

/** The switch. @param {() => void} changed */
export const choice = (changed) => toggle(t("page.furigana"), chosen(), () => {
  store.set("furigana", chosen() ? "off" : "on");
  changed();
});

/**
 * Puts readings into a page that is about to be shown.
 * @param {Element} page @param {import("./page.js").State} state
 * @param {boolean} namesStrangers whether its main part may name people who are not in the game
 * @param {() => void} loaded
 */
export function add(page, state, namesStrangers, loaded) {
  for (const { name } of state.seats) names.add(name);
  const glossary = chosen() && glossaryOf(state.game, loaded);
  if (!glossary) return;
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  const pattern = new RegExp(`(${glossary.pattern})`);
  for (const text of texts) {
    if (text.parentElement?.closest(namesStrangers ? `${LEFT_ALONE}, main` : LEFT_ALONE)) continue;
    const parts = text.data.split(pattern).map((part, index) => index % 2 ? withReading(part, glossary) : part);
    // In one element, or a grid would give each part a cell.
    if (parts.some(Array.isArray)) text.replaceWith(h("with-readings", {}, parts));
  }
}

/** A term that is part of a name has none. @param {string} term @param {Glossary} glossary */
function withReading(term, { terms }) {
  const [before, word, after] = term.split(/([^ぁ-ん]+)/), kana = terms[term];
  if (!kana || [...names].some((name) => name.includes(word))) return term;
  return [before, h("ruby", {}, word, h("rt", { "aria-hidden": "true" }, kana)), after];
}

/** @param {string} game @param {() => void} loaded */
function glossaryOf(game, loaded) {
  if (!glossaries.has(game)) {
    glossaries.set(game, null);
    retrying(async () => (await fetch(`/games/${game}/0/readings.json`)).json()).then((glossary) => {
      glossaries.set(game, glossary);
      loaded();
    });
  }
  return glossaries.get(game);
}
