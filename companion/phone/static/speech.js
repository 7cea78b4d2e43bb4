// What a screen reader is told: the story, then any notice, then what is asked. Each is said once.
import { h } from "./dom.js";
import { t } from "./words.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./types.js").Told} Told */

const KEPT_LINES = 40; // more than one state brings

const log = /** @type {HTMLElement} */ (document.getElementById("spoken"));
let lastRank = "", lastPrompt = "";

/** @param {string} text */
export function say(text) {
  if (text) log.append(h("p", {}, text));
  while (log.children.length > KEPT_LINES) log.firstChild?.remove();
}

/** @param {import("./page.js").Screen} screen @param {string} asked tells a new question from the last, if their words are the same */
export function sayPrompt({ rank = "", ask, wait = "" }, asked) {
  const text = ask ? t("page.your_move") + t("page.stop") + ask : wait;
  if (rank !== lastRank) say(rank);
  if (asked + text !== lastPrompt) say(text);
  [lastRank, lastPrompt] = [rank, asked + text];
}

/** What happened, and what it did to this seat. @param {State} state @param {Told} line */
function spoken(state, { title, details = [], effects = [] }) {
  const own = effects.filter(({ seat }) => seat === state.seat).map(({ text }) => text).join(t("page.comma"));
  return [title, own && t("page.feed.to", { name: t("page.feed.you") }) + own, ...details]
    .filter(Boolean).map((text) => text.replace(/[.。]$/, "")).join(t("page.stop"));
}

/**
 * How many of the first lines of a feed were in the last one. It loses old lines and gains new ones, which may read
 * the same. It starts afresh at the seat's own move, and goes back at an undo.
 * @param {Told[]} feed @param {Told[]} last
 */
function heard(feed, last) {
  const old = last.map((line) => JSON.stringify(line));
  let count = 0, from = 0;
  for (const [index, line] of feed.entries()) {
    const text = JSON.stringify(line);
    from = old.indexOf(text, from) + 1;
    if (!from) break;
    if (text === old[old.length - 1]) count = index + 1;
  }
  return count || Math.max(0, last.length && feed.map(({ aside }) => !!aside).lastIndexOf(true));
}

/** Returns the lines that it said. A feed that has only been worded again has none. @param {State} state @param {State | null} before */
export function sayStory(state, before) {
  const wording = (/** @type {State} */ { lang, seat, seats }) => [lang, seat, ...seats.map(({ name }) => name)].join();
  if (before?.id !== state.id || before.seat !== state.seat) log.replaceChildren(); // it may hold that seat's secrets
  if (!before || (before.id === state.id && wording(before) !== wording(state))) return [];
  const last = before.id === state.id ? before.feed : [];
  // The one routine line sums up who has stopped passing, and so changes and moves.
  const events = (/** @type {Told[]} */ feed) => feed.filter(({ routine }) => !routine);
  const summary = state.feed.filter(({ routine, title }) => routine && !last.some((old) => old.title === title));
  const fresh = [...events(state.feed).slice(heard(events(state.feed), events(last))), ...summary];
  for (const line of fresh) say(spoken(state, line));
  return fresh;
}
