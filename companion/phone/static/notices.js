// The line that shows over the header for a few seconds.
import { say, sayStory } from "./speech.js";
import { store } from "./store.js";

/** @typedef {import("./page.js").State} State */

const NOTICE_MS = 5000;

let timer = 0;

/** @param {string} text */
function show(text, error = false) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  Object.assign(notice, { textContent: text, className: error ? "error" : "" });
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/** @param {string} text */
export function announce(text, error = false) {
  show(text, error);
  say(text);
}

/** Says what is new in a state. @param {State} state @param {State | null} before */
export function announceChanges(state, before) {
  const story = sayStory(state, before);
  // A restart uses the numbers again, and a change of language changes every text.
  const fresh = state.news.filter(({ number, text }) =>
    before && !before.news.some((old) => old.number === number && (old.text === text || before.lang !== state.lang)));
  // A phone that has just taken a free seat, or lost one, shows that already.
  if (before?.id === state.id && before.asking === null && (before.seat === null) !== (state.seat === null)) show("");
  else if (fresh.length) announce(fresh.map(({ text }) => text).join(" "));
  const noticed = location.search + state.prompt;
  if (state.prompt !== before?.prompt && state.notice && store.get("noticed") !== noticed) {
    store.set("noticed", noticed);
    (story.some(({ aside, routine }) => aside && !routine) ? show : announce)(state.notice);
  }
}
