// What surrounds every game's board: the title and the prompt, the news, the players and the join code.
import { told } from "../feed.js";
import { isTrouble, languageKey } from "../frame.js";
import { button, names } from "../parts.js";
import { box, h, joinCode, line, look, t, who } from "./parts.js";
import * as sound from "./sound.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("./view.js").View} View */

const KEYS_MS = 4000;
const MOST_NAMED = 2; // in a prompt. The players' own cards show the rest.

/** @param {State} state @param {number[]} seats */
export const someOf = (state, seats) => seats.length > MOST_NAMED ? null : names(state, seats);

/** @param {State} state @param {View} view */
function prompt(state, view) {
  if (state.standings) return t(state.ended_early ? "page.results.early" : "page.results.over");
  const awaited = someOf(state, state.awaited);
  if (state.due === "roll") return view.prompt(state) || t("big.rolls", { names: names(state, state.awaited) });
  if (!state.awaited.length) return view.prompt(state) || t("page.waiting_cards");
  return view.prompt(state) || (awaited ? t("page.waiting_for", { names: awaited }) : t("big.waiting", { count: state.awaited.length }));
}

/**
 * @param {State} latest @param {State | null} shown @param {State | null} prompted null while the prompt would give something away
 * @param {View} view @param {ReturnType<typeof import("../timer.js").countdown>} timer
 */
export const topLine = (latest, shown, prompted, view, timer) => h("div.top", {},
  h("h1", {}, t(`${latest.game}.title`)),
  h("div.where", {}, shown && !shown.standings && view.where(shown),
    prompted && timer && h(timer.late ? "b.timer.gold" : "b.timer", {}, timer.paused ? `${timer.time} ${t("page.timer.paused")}` : timer.left ? timer.time : t("page.timer.up"))),
  prompted && h("div.prompt", { "data-key": prompt(prompted, view) }, line("", prompt(prompted, view))));

/** In the phone's own form. @param {State} state @param {View} view */
const news = (state, view) => box("news", view.news(state).map((each, index) => h("div", { "data-key": index ? null : each.title }, told(state, each))));

/** @param {State} state @param {State | null} prompted @param {View} view @param {import("../dom.js").Child} side */
export function playing(state, prompted, view, side = [h("h2", {}, t("page.feed.lately")), news(state, view)]) {
  const board = view.board(state), ticker = view.ticker(state);
  return h(`div.play.${board ? "" : "plain"}`, {},
    board && h("div.board", {}, board),
    h("div.side", {}, side),
    h("div.seats", { style: `--seats: ${state.seats.length}` }, state.seats.map((_, seat) =>
      h(`div.seat.${look(state, seat).style}.${prompted?.awaited.includes(seat) ? "awaited" : ""}`, {},
        who(state, seat), h("div.own", {}, view.figures(state, seat))))),
    joinCode(line("", t("big.join.short"))),
    ticker && h("div.ticker", { "aria-hidden": "true" }, ticker));
}

/** @param {string} status the link's @param {boolean} blank nothing has come yet */
export const trouble = (status, blank) => (isTrouble(status) || blank) &&
  h("p.trouble", { role: "alert" }, t(status === "gone" ? "big.gone" : status === "full" ? "page.link.full" : blank ? "page.loading" : "page.link.stale"));

let keysTimer = 0;
for (const event of ["pointermove", "pointerdown", "keydown"]) {
  addEventListener(event, ({ target }) => {
    // The keys would cover what such a tap opens.
    const browsing = event === "pointerdown" && target instanceof Element && target.closest(".heading, .turning, .flag, button.prompt");
    document.body.classList.toggle("handled", !browsing);
    clearTimeout(keysTimer);
    keysTimer = setTimeout(() => document.body.classList.remove("handled"), KEYS_MS);
  });
}

/** They show while someone handles the screen, but for the one that the browser wants before any sound. @param {(lang: string) => void} useWording @param {() => void} changed */
export const cornerKeys = (useWording, changed) => h("div.corner", {},
  languageKey(document.documentElement.lang, useWording),
  // eslint-disable-next-line compat/compat -- where it is missing, there is no key
  document.fullscreenEnabled && !document.fullscreenElement && button(t("big.full_screen"), () => document.documentElement.requestFullscreen()),
  sound.isPossible() && button(t(sound.isOn() ? "big.sound_off" : "big.sound_on"), () => {
    sound.toggle();
    changed();
  }, "", sound.isBlocked() ? "wanted" : ""));
