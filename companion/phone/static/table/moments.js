// What takes the board's place for a few seconds: the app's roll, a moment, or the final count.
import { unbroken } from "../parts.js";
import { amount, box, h, line, look, picture, shower, t, who } from "./parts.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("./view.js").Reached} Reached */
/** @typedef {import("../types.js").Moment} Moment */
/** @typedef {import("../dom.js").Child} Child */

const LANDS_AT = 0.7; // of the tumble
const MOST_PICTURES = 3;

/** @param {State} state @param {import("./view.js").View} view @param {import("./show.js").Show} show */
export function stage(state, view, show) {
  const { number, die, tumble } = show.script, moment = show.moment();
  if (show.isTumbling()) {
    return h("div.stage.throw", { "data-key": number }, h("div.d12", {}, h("b", {}, show.reached(LANDS_AT * tumble) && die)));
  }
  if (!moment) return null;
  /** @type {Reached} */
  const reached = (seconds) => show.reached(moment.start + seconds);
  const scene = moment.totals.length ? finalCount(state, moment, reached) : view.moment(state, moment, reached) ?? plainMoment(state, moment.told);
  return h(`div.stage.cue-${moment.told.cue}`, { "data-key": `${number} ${moment.start}` }, h("div.rays"), scene);
}

/** @param {State} state @param {string[]} pictures */
export const fan = (state, pictures) => h("div.fan", { style: `--count: ${pictures.length}` }, pictures.map((id, index) =>
  h("div", { style: `--index: ${index}` }, picture(state, id))));

/**
 * Pictures beside a title, its details and a row for each player.
 * @param {State} state @param {import("../types.js").Told} told @param {Child} art @param {Child} more under the details
 */
export function plainMoment(state, { title, details = [], effects = [], pictures = [], cue }, art = null, more = null) {
  const seats = [...new Set(effects.map(({ seat }) => seat))];
  const shown = art || (pictures.length > 0 && fan(state, pictures.slice(0, MOST_PICTURES)));
  return [
    cue === "money" && effects.some(({ gain }) => gain > 0) && shower("coins", 36),
    h(`div.scene.${shown ? "pictured" : ""}`, {}, shown, box("telling",
      h("h1", {}, title),
      h("div.details", {}, details.map((detail) => h("p", {}, unbroken(detail)))),
      more,
      h("div.effects", {}, seats.map((seat, index) => h("div.effect", { style: `--index: ${index}` }, who(state, seat),
        h("div", {}, effects.filter((each) => each.seat === seat).map(({ text, gain }) =>
          h(gain > 0 ? "p.gain" : gain < 0 ? "p.loss" : "p", {}, unbroken(text))))))))),
  ];
}

export const crown = () => h("svg.crown", { viewBox: "0 0 100 70", "aria-hidden": "true" },
  h("path", { d: "M12 54 3 14 29 33 50 3 71 33 97 14 88 54zM12 60h76v9H12z" }));

/** Each player's column rises in turn, the last place first. @param {State} state @param {Moment} moment @param {Reached} reached */
function finalCount(state, { totals, told, build_up: buildUp }, reached) {
  const won = reached(buildUp), values = totals.map(({ value }) => value);
  const low = Math.min(0, ...values), high = Math.max(low + 1, ...values);
  const columns = totals.map(({ seat, place, value, text, made_of: madeOf }, index) => {
    const counted = reached((buildUp * (totals.length - 1 - index)) / totals.length), crowned = won && place === 1;
    return { seat, column: h(`div.column.${look(state, seat).style}.${crowned ? "crowned" : ""}`, {},
      h("div.rising", {},
        h("div.total", {}, crowned && crown(), counted && line("", amount(text, true))),
        h("div.pillar", { style: `--share: ${counted ? (value - low) / (high - low) : 0}` }, h("b", {}, counted ? t(`page.results.place${place}`) : "?"))),
      who(state, seat), line("made-of", counted && madeOf)) };
  });
  return [
    h("div.count", {},
      h("div", { "data-key": won }, line(won ? "headline.won" : "headline", won ? told.title : t("big.counting"))),
      h("div.podium", {}, columns.sort((a, b) => a.seat - b.seat).map(({ column }) => column)),
      line("footnote", won && told.details?.join(" "))),
    won && shower("confetti", 90),
  ];
}
