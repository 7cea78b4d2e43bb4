// The page: it draws the state that the table sent, and sends back what the player chose.
import { alertPlayer } from "./alerts.js";
import * as awake from "./awake.js";
import { catchBack } from "./back.js";
import { chart } from "./charts.js";
import { h, patch } from "./dom.js";
import * as editions from "./editions.js";
import { keepingFocus } from "./focus.js";
import { cancelKey, footer, header, helpKey, isTrouble, languageKey, nav, waitingLine } from "./frame.js";
import { gameTab, news, screenOf, tonight } from "./game.js";
import { guide } from "./guide.js";
import { kit } from "./kit.js";
import { feedHeight, followShape, toTop } from "./layout.js";
import { Lessons } from "./lessons.js";
import { Link } from "./link.js";
import { games, loadGame, loadWords, useStyleOf } from "./loading.js";
import { followLobby, nextGame } from "./lobby.js";
import { announce, announceChanges } from "./notices.js";
import { pastGames, refreshPast } from "./playtest.js";
import { request, tableKeys } from "./proposals.js";
import * as readings from "./readings.js";
import { seatPicker } from "./seats.js";
import { settle, settling } from "./slips.js";
import { sayPrompt } from "./speech.js";
import { pending, store } from "./store.js";
import { ledger, ledgerRequest, openLedger, ownSeat } from "./tabs.js";
import { timerKey } from "./timer.js";
import { t, useLanguage } from "./words.js";

/** @typedef {import("./page.js").State} State */

/** It is made once the wording has loaded. @type {Link} */
let link;
/** @type {State | null} */
let latest = null;
/** A later state, which waits for its game's page to load. @type {State | null} */
let held = null;
/** @type {import("./page.js").Fetched} */
let fetched = {};
let lastAsked = "";
const lessons = new Lessons((read) => link.ask("lessons", { read }), draw);
let tab = "game";
let watching = false;
let lastQuestion = "";
let sentDraft = {};

/** @type {import("./page.js").Phone} */
const phone = {
  draft: {},
  form: {},
  edit(changes) {
    phone.draft = { ...phone.draft, ...changes };
    draw();
  },
  fill(changes) {
    phone.form = { ...phone.form, ...changes };
    draw();
  },
  waiting: () => pending.all().filter(({ order }) => order.prompt === latest?.prompt).pop()?.order,
  cancelKey: () => cancelKey(pending.all().pop(), draw),
  order(order, label) {
    // The new order takes the place of one that a screen showed as waiting, and let the player change.
    if (order.action && latest && screenOf(latest, phone).showsWaiting) pending.remove(phone.waiting()?.id);
    if (order.type === "rename") phone.form.name = undefined;
    link.order({ ...order, game: latest?.id, prompt: latest?.prompt }, label);
    sentDraft = ["act", "roll", "enter", "rest"].includes(order.type) ? phone.draft : {}; // no other order is made from it
    phone.form.confirming = undefined;
    if (order.type === "end") turnTo("game");
    settle(draw);
    draw();
  },
};

/** @param {import("./page.js").Incoming} message */
function receive(message) {
  if (message.type === "state") followLobby(message);
  if (message.type === "state") follow(message.table && { ...message, ...message.table });
  else if (message.type !== "reply") fetched = { ...fetched, [message.type]: message };
  else {
    if (message.error) announce(message.error, true);
    else if (phone.draft === sentDraft) phone.draft = {};
    settle(draw);
  }
  draw();
}

/** @param {State | null} state */
function follow(state) {
  held = state && !games[state.game] ? state : null;
  if (held) return loadGame(held.game, resume);
  const before = latest;
  latest = state;
  if (!state) return;
  useStyleOf(state.game);
  // A picture that failed while the link was down is not tried again by itself.
  for (const image of document.images) if (image.complete && !image.naturalWidth) image.setAttribute("src", image.src);
  if (before && (state.id !== before.id || state.seat !== before.seat)) startAfresh(state, before);
  lessons.follow(state);
  announceChanges(state, before);
  if (state.prompt !== before?.prompt) {
    phone.draft = {};
    if (tab === "game" && news(state) !== (before && news(before))) toTop();
  }
  if (tab !== "guide" && !tabs(state).includes(tab)) tab = "game";
  askForTab();
}

function resume() {
  if (held) follow(held);
  draw();
}

/** Nothing that was typed or fetched for one game or seat may show in another. @param {State} state @param {State} before */
function startAfresh(state, before) {
  const name = state.id === before.id && before.seat === null && phone.form.name;
  Object.assign(phone, { draft: {}, form: {} });
  fetched = {};
  openLedger();
  if (state.seat === null || before.seat === null || state.id !== before.id) [tab, watching] = ["game", false];
  toTop();
  if (name) phone.order({ type: "rename", name }, t("page.seat.rename"));
}

/** @param {State} state */
const tabs = (state) => ["game", ...(games[state.game].charts ? ["charts"] : []), "ledger", "seat"];

/** The ledger, the charts and the guide are sent only on request. */
function askForTab() {
  if (tab === "ledger") link.send(ledgerRequest(latest));
  if (tab === "seat") refreshPast();
  if (tab === "charts" || tab === "guide") link.send({ type: tab });
}

/** @param {State} state @param {import("./page.js").Screen} screen @param {string} page */
function content(state, screen, page) {
  if (page === "game") return gameTab(state, screen, phone, link, lessons);
  if (page === "guide") return fetched.guide ? guide(state, fetched.guide, phone, lessons.choice(state)) : h("p", {}, t("page.loading"));
  if (page === "charts") return games[state.game].charts?.(state, fetched.charts ?? null, chart);
  if (page === "seat") {
    const joined = watching || state.seat !== null;
    const keepOn = joined && [awake.choice(draw), link.lang === "ja" && readings.choice(draw)];
    return [state.seat === null ? [seatPicker(state, phone, watch), keepOn] : [ownSeat(state, state.seat, phone, keepOn), tableKeys(state, phone)],
      joined && [tonight(state, phone, link), kit(state, link.lang, draw), editions.section(state, phone, link), pastGames(state, phone, link)]];
  }
  return ledger(state, fetched, () => {
    fetched.ledger = fetched.story = undefined;
    turnTo("ledger");
  });
}

/** @param {string} to */
function turnTo(to) {
  if (to !== tab) openLedger();
  tab = to;
  watching = true;
  askForTab();
  draw();
  toTop();
}

function toggleGuide() {
  phone.form.deck = phone.form.step = fetched.guide = undefined;
  turnTo(tab === "guide" ? "game" : "guide");
}

function watch() {
  if (latest?.asking != null) phone.order({ type: "leave" }, t("page.seat.watch"));
  turnTo("game");
}

function draw() {
  const state = link.status !== "denied" && !held ? latest : null;
  const screen = state && screenOf(state, phone);
  const joining = link.status !== "denied" && !held && nextGame(state, phone, link);
  const picking = !!joining || (state?.seat === null && !watching);
  const page = picking ? "seat" : tab;
  const status = held && link.status === "live" ? "connecting" : link.status;
  // Others' moves leave the keys alone unless they change what this seat is asked.
  const question = [state?.seat, screen?.ask && state?.prompt, screen?.mode, state?.requests[0]?.id, phone.form.leaving, picking && state?.notice].join();
  const isNew = question !== lastQuestion;
  if (isNew) settle(draw);
  lastQuestion = question;
  const unanswered = screen?.showsWaiting ? undefined : pending.all().pop();
  const waiting = unanswered && !settling() && waitingLine(unanswered, draw);
  const busy = settling() && "true";
  const main = joining || (state && screen && content(state, screen, page));
  const feedWas = screen?.steady && page === "game" && feedHeight();
  const keyless = page !== "game" || !screen?.controls;
  const next = h(`div.${keyless ? "keyless" : ""}.${isTrouble(status) ? "stale" : ""}.${screen && !picking ? "playing" : ""}.${state?.standings ? "over" : ""}`, { id: "page", "data-prompt": state?.prompt },
    header(state, joining ? null : screen, status, [state && !picking && timerKey(state, phone, link), languageKey(link.lang, useWording), state && !picking && helpKey(page === "guide", toggleGuide)], [
      state && (state.requests[0] || state.proposed) && h("div", { "aria-disabled": busy }, request(state, phone)),
      picking && waiting]),
    h("main", { tabindex: 0, "aria-disabled": page === "seat" && (busy || (unanswered && "true")) }, main),
    screen && !picking && footer(screen, page === "game", waiting, busy),
    state && !picking && nav(tabs(state), page, turnTo));
  if (state && link.lang === "ja" && !picking) readings.add(next, state, page === "seat", draw);
  keepingFocus(() => patch(/** @type {HTMLElement} */ (document.getElementById("page")), next));
  if (isNew) document.querySelector(".request")?.scrollIntoView({ block: "nearest" });
  const asked = screen?.ask ? `${state?.prompt}` : "";
  if (asked && asked !== lastAsked) alertPlayer();
  else if (feedWas) document.querySelector("main")?.scrollBy(0, feedHeight() - feedWas);
  if (state) lastAsked = asked;
  if (screen && !picking) sayPrompt(screen, asked);
  document.title = screen?.ask ? `● ${t("page.your_move")}` : "Table Companion";
}

/** @param {string} lang */
function useWording(lang) {
  store.set("lang", lang);
  link.lang = useLanguage(lang);
  link.hello();
  draw();
}

const preferred = navigator.languages.map((lang) => lang.slice(0, 2)).find((lang) => lang === "ja" || lang === "en");
const language = useLanguage(store.get("lang") ?? preferred ?? "en");
loadWords("/").then(() => {
  link = new Link(language, receive, draw);
  link.connect();
  followShape(draw);
  catchBack(() => tab !== "game" && turnTo("game"));
});
