// Fetches the big screen's style, and a game's view when it is first needed.
import { fetchStyle, loadWords, retrying } from "../loading.js";
import * as plain from "./plain.js";

/** Those that are ready. @type {Record<string, import("./view.js").View>} */
export const views = Object.create(null);
/** @type {Map<string, HTMLLinkElement[]>} */
const styles = new Map();

export const loadOwnStyle = async () => ((await retrying(() => fetchStyle("/table/"))).media = "all");

/** The game's style for phones comes too, since it has the colours. @param {string} game @param {boolean} hasView @param {() => void} ready */
export async function loadView(game, hasView, ready) {
  if (styles.has(game)) return;
  styles.set(game, []);
  const words = Promise.all([loadWords(`/games/${game}/0/`), loadWords(`/games/${game}/0/table/`)]);
  const [view, ...sheets] = await retrying((attempt) => {
    const folder = `/games/${game}/${attempt}/`;
    return Promise.all([hasView && import(`${folder}table/view.js`), fetchStyle(folder), fetchStyle(`${folder}table/`)]);
  });
  await words;
  views[game] = { ...plain, ...view };
  styles.set(game, sheets);
  ready();
}

/** @param {string} game */
export function useStyleOf(game) {
  for (const [name, sheets] of styles) {
    const media = name === game ? "all" : "not all";
    for (const sheet of sheets) if (sheet.media !== media) sheet.media = media;
  }
}
