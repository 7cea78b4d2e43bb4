// The big screen: it shows what a watcher may see, and sends no order.
import "../awake.js";
import { h, patch } from "../dom.js";
import { Link } from "../link.js";
import { loadWords } from "../loading.js";
import { announceChanges } from "../notices.js";
import { store } from "../store.js";
import { countdown } from "../timer.js";
import { useLanguage } from "../words.js";
import { askToComeIn, asking } from "./admission.js";
import { count, fit } from "./fitting.js";
import { cornerKeys, playing, topLine, trouble } from "./frame.js";
import { lobby } from "./lobby.js";
import { stage } from "./moments.js";
import { followPanels, results } from "./results.js";
import { Show } from "./show.js";
import * as sound from "./sound.js";
import { tableThen } from "./then.js";
import { loadOwnStyle, loadView, useStyleOf, views } from "./views.js";

/** @typedef {import("./view.js").State} State */

const MOST_REST_MS = 1000;

/** There is none until the screen has the key. @type {Link | undefined} */
let link;
/** @type {import("../page.js").StateMessage | null} */
let message = null;
/** @type {State | null} */
let latest = null;
/** What the board shows. It stays behind `latest` until the moments between them are over. @type {State | null} */
let settled = null;
let timer = 0, restUntil = 0;
const show = new Show(draw);

/** @param {import("../page.js").Incoming} incoming */
function receive(incoming) {
  if (incoming.type !== "state") return;
  const before = latest;
  if (!message) store.set("key", new URLSearchParams(location.search).get("k") ?? "");
  message = incoming;
  latest = incoming.table && /** @type {State} */ ({ ...incoming, ...incoming.table });
  if (latest) {
    loadView(latest.game, latest.big.has_view, draw);
    if (show.follow(latest)) settle(before?.id === latest.id ? before : null);
  }
  // A picture that failed while the link was down is not tried again by itself.
  for (const image of document.images) if (image.complete && !image.naturalWidth) image.setAttribute("src", image.src);
  draw();
}

/** @param {State | null} state */
function settle(state) {
  if (state && state !== settled) announceChanges(state, settled);
  settled = state;
}

function content() {
  if (!link) return asking();
  if (message?.lobby.inviting) return lobby(message.lobby);
  const view = latest && views[latest.game];
  if (!latest || !view) return null;
  useStyleOf(latest.game);
  const staged = stage(latest, view, show);
  if (!staged) settle(latest);
  const prompted = show.inSuspense() ? null : latest;
  return tableThen(latest, view) ?? [
    topLine(latest, (staged && !show.moment() ? settled : prompted) ?? settled, prompted, view, countdown(latest, link, draw)),
    settled && (settled.standings ? results(settled, view, draw) : playing(settled, prompted, view)),
    staged,
  ];
}

/** After each drawing it rests for as long again, so that a slow TV catches up with a run of moves. */
function draw() {
  if (!timer) timer = setTimeout(drawNow, Math.max(0, Math.min(MOST_REST_MS, restUntil - Date.now())));
}

function drawNow() {
  const began = Date.now();
  clearTimeout(timer);
  timer = 0;
  if (link?.status === "denied") return location.replace("/tv");
  const next = h("div", { id: "screen", "data-prompt": latest && views[latest.game] && latest.prompt }, content(), link && trouble(link.status, !message), cornerKeys(useWording, draw));
  patch(/** @type {HTMLElement} */ (document.getElementById("screen")), next);
  fit();
  count();
  if (link) followPanels(latest, link, draw);
  restUntil = 2 * Date.now() - began;
}

/** @param {string} lang */
function useWording(lang) {
  store.set("lang", useLanguage(lang));
  if (link) link.lang = lang;
  link?.hello();
  draw();
}

const preferred = navigator.languages.map((lang) => lang.slice(0, 2)).find((lang) => lang === "ja" || lang === "en");
const language = useLanguage(store.get("lang") ?? preferred ?? "en");
Promise.all([loadWords("/"), loadWords("/table/"), loadOwnStyle()]).then(() => {
  document.getElementById("page")?.replaceWith(h("div", { id: "screen" }));
  addEventListener("resize", drawNow);
  if (location.pathname !== "/") return askToComeIn(draw);
  link = new Link(language, receive, draw);
  link.connect();
  sound.start(draw);
});
