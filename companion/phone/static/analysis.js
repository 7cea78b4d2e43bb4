// A finished game's analysis: everyone's chances, the turning points, and a review of each player.
import { chart, flagName } from "./charts.js";
import { games, get } from "./loading.js";
import { h, look, player, t } from "./parts.js";

const POLL_MS = 1000;

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./types.js").AnalysisLine} Line */

/** @type {import("./types.js").WordedAnalysis | null} */
let analysis = null;
/** The ending, and the language, that `analysis` and `opened` are of. */
let ending = "";
let asking = false;
/** The line whose table is shown. @type {{key: string, table?: State} | null} */
let opened = null;
/** @type {number | null} */
let reviewed = null;

/** Each answer draws the page again, which asks again until the analysis is ready. @param {Phone} phone */
async function follow(phone) {
  if (asking || analysis?.curves.length) return;
  asking = true;
  const wanted = ending, found = await get("analysis");
  if (wanted === ending) {
    analysis = found ?? analysis;
    phone.fill({});
    if (!found?.curves.length) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  asking = false;
  phone.fill({});
}

/** @param {Phone} phone @param {string} key @param {number} at */
async function toggle(phone, key, at) {
  const wanted = opened = opened?.key === key ? null : { key };
  phone.fill({});
  const sent = wanted && await get(`analysis/${at}`);
  if (wanted && opened === wanted) opened = sent && { key, table: { ...sent, ...sent.table } };
  phone.fill({});
}

/** The game's own page as it was, with nothing to press. @param {State} table @param {Phone} phone */
function tableThen(table, phone) {
  const { where, brief, ranking, main } = games[table.game].screen(table, { ...phone, draft: {}, edit() {}, order() {} });
  return h("div.stack.then", {}, h("b.gold", {}, where), brief, ranking, main);
}

/** @param {Phone} phone @param {string} key @param {Line} line */
function lineOf(phone, key, { label, text, at }) {
  const words = [h("b", {}, label), h("p", {}, text)];
  if (at === null) return h("div.panel", {}, words);
  const open = opened?.key === key;
  return [
    h(`button.remark.${open ? "chosen" : ""}`, { type: "button", "aria-expanded": String(open), onclick: () => toggle(phone, key, at) },
      words, h("small", {}, t(open ? "page.analysis.close" : "page.analysis.look"))),
    open && (opened?.table ? tableThen(opened.table, phone) : h("p", {}, t("page.loading"))),
  ];
}

/** @param {State} state @param {Phone} phone */
export function draw(state, phone) {
  const now = [state.id, state.prompt, state.lang, ...state.seats.map(({ name }) => name)].join();
  if (now !== ending) [ending, analysis, opened, reviewed] = [now, null, null, null];
  follow(phone);
  const title = h("h2", {}, t("page.analysis.chances"));
  if (!analysis?.curves.length) {
    const working = t("page.analysis.working");
    return h("div.panel.stack", {}, h("p", {}, analysis?.fault ?? working),
      !analysis?.fault && h("progress", { value: analysis?.progress ?? 0, "aria-label": working }));
  }
  const { curves, flags, points, reviews } = analysis, shown = reviewed ?? state.seat ?? 0;
  const lines = curves.map((values, seat) => ({ values, ...look(state, seat) }));
  /** @param {number} seat */
  const tab = (seat) => h(seat === shown ? "button.chosen" : "button", { type: "button", "aria-pressed": String(seat === shown), onclick() {
    reviewed = seat;
    phone.fill({});
  } }, player(state, seat));
  return h("section.stack.analysis", {}, title,
    h("div.panel", {}, chart(lines, 150, (chance) => `${chance}%`, t("page.analysis.chances"), [], flags)),
    points.map((point, index) => lineOf(phone, `point ${index}`, { ...point, label: `${flagName(index)} ${point.label}` })),
    h("h2", {}, t("page.analysis.reviews")),
    h("div.reviewed", {}, reviews.map((_, seat) => tab(seat))),
    reviews[shown].map((line, index) => lineOf(phone, `${shown} ${index}`, line)));
}
