// Fetches the wording, and a game's page when it is first needed. Nothing is given up on.
import { addWords } from "./words.js";

const RETRY_MS = 1000;
const STALLED_MS = 8000;

/** The pages that are ready. @type {Record<string, import("./page.js").GamePage>} */
export const games = Object.create(null);
/** @type {Map<string, HTMLLinkElement>} */
const styles = new Map();
const asked = new Set();

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * A stalled attempt goes on beside the next one, since it may only be slow.
 * @template T @param {(attempt: number) => Promise<T>} get @returns {Promise<T>}
 */
export const retrying = (get) => new Promise((resolve) => {
  let done = false;
  /** @param {number} attempt */
  async function run(attempt) {
    const trying = get(attempt).then((result) => {
      done = true;
      resolve(result);
    }, (error) => {
      console.error(error);
      return pause(RETRY_MS);
    });
    await Promise.race([trying, pause(STALLED_MS)]);
    if (!done) run(attempt + 1);
  }
  run(0);
});

/** @param {string} folder */
export const loadWords = (folder) => retrying(async () => addWords(await (await fetch(`${folder}words.json`)).json()));

/** It has no effect until `useStyleOf`. @param {string} folder @returns {Promise<HTMLLinkElement>} */
export const fetchStyle = (folder) => new Promise((resolve, onerror) => {
  const style = document.createElement("link");
  Object.assign(style, { rel: "stylesheet", media: "not all", href: `${folder}style.css`, onload: () => resolve(style), onerror });
  document.head.append(style);
});

/** @param {string} game @param {() => void} ready called once, however often the game is asked for */
export async function loadGame(game, ready) {
  if (asked.has(game)) return;
  asked.add(game);
  const words = loadWords(`/games/${game}/0/`);
  const [page, style] = await retrying((attempt) => {
    const folder = `/games/${game}/${attempt}/`;
    return Promise.all([import(`${folder}page.js`), fetchStyle(folder)]);
  });
  await words;
  games[game] = page;
  styles.set(game, style);
  ready();
}

/** One game's style at a time, so that games need not keep their class names apart. @param {string} game */
export function useStyleOf(game) {
  for (const [name, style] of styles) {
    const media = name === game ? "all" : "not all";
    if (style.media !== media) style.media = media;
  }
}

/** The table's answer in the page's language, or null. @param {string} path */
export async function get(path) {
  const answer = await fetch(`/${path}${location.search}&lang=${document.documentElement.lang}`).catch(() => null);
  return answer?.ok ? answer.json().catch(() => null) : null;
}
