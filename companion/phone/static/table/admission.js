// The short address: a screen with no key shows a number, and waits for someone at the table to allow it.
import { toBase64 } from "../encryption.js";
import { button } from "../parts.js";
import { store } from "../store.js";
import { h, t } from "./parts.js";

const POLL_MS = 1000;
const STALLED_MS = 8000;
const TOKEN_BYTES = 24;

/** @type {import("../types.js").Answer | null} */
let answer = null;
let askAgain = () => {};

/** @param {string} key */
const enter = (key) => location.replace(`/?k=${encodeURIComponent(key)}&view=table`);

/** @param {string} path @param {RequestInit} options */
function request(path, options = {}) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), STALLED_MS);
  // Under the page's own policy of no referrer, some browsers would send "null" as the origin.
  return fetch(path, { ...options, referrerPolicy: "origin", signal: stop.signal });
}

/** A screen that was let in before goes straight in, while that key is good. @param {() => void} changed */
export async function askToComeIn(changed) {
  const token = toBase64(nacl.randomBytes(TOKEN_BYTES));
  async function poll() {
    const known = store.get("key");
    try {
      if (known && (await request(`/key?k=${encodeURIComponent(known)}`)).status !== 403) return enter(known);
      store.set("key", "");
      answer = await (await request("/tv", { method: "POST", body: JSON.stringify({ token }) })).json();
    } catch {
      answer = null;
    }
    if (answer?.key) return enter(answer.key);
    if (!answer || answer.status === "waiting" || answer.status === "busy") setTimeout(poll, POLL_MS);
    changed();
  }
  askAgain = () => askToComeIn(changed);
  answer = null;
  changed();
  await poll();
}

export const asking = () => h("div.welcome", {}, h("div.rays"), h("div.middle", {},
  h("h1", {}, "Table Companion"),
  answer?.number && h("b.number", {}, answer.number),
  h("p", {}, answer ? t(`big.ask.${answer.status}`) : t("page.loading")),
  (answer?.status === "refused" || answer?.status === "expired") && button(t("big.ask.again"), askAgain, "", "primary")));
