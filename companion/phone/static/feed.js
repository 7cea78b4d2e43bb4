// What has happened, as the table tells it.
import { h, look, picture, preload, t, unbroken } from "./parts.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./types.js").Told} Told */

/** For a line with no picture of its own. @type {Record<string, string>} */
const ICONS = { money: "coin", card: "trend", reveal: "coin", warning: "flag", win: "flag" };

/** @param {string} name */
const icon = (name) => `icon.${name}.ffd057`;

/** An icon has no other form. @param {string} id */
const small = (id) => /^icon\.|\.small$/.test(id) ? id : `${id}.small`;

/** With `whole`, it says what the beat did to every player. @param {State} state @param {Told} line */
export function told(state, { title, details = [], effects = [], seat, pictures = [], die, cue, moment, opens, routine, aside }, whole = false) {
  if (opens && !cue) return h("p.opens", {}, title);
  const actor = seat != null && seat >= 0 && !(opens && die == null) && look(state, seat);
  const mark = actor && h(`span.${actor.style}`, { "aria-hidden": "true" }, `${actor.shape}\u00a0`);
  if (routine) return h("small.routine", {}, pictures[0] ? picture(state, small(pictures[0])) : h("span"), h("span", {}, mark, title));
  const art = pictures[0] ? small(pictures[0]) : cue && ICONS[cue] && icon(ICONS[cue]);
  const seats = [...new Set(effects.map((effect) => effect.seat))]
    .filter((each) => whole || each === state.seat || (moment ? seat == null : each === seat) || (state.seat === null && seat == null));
  /** @param {number} each */
  const didTo = (each) => h(each === state.seat ? "p.mine" : "small", {},
    (each === state.seat || each !== seat || seats.length > 1) && t("page.feed.to", { name: each === state.seat ? t("page.feed.you") : state.seats[each].name }),
    effects.filter((effect) => effect.seat === each).map(({ text, gain }, index) =>
      [index > 0 && t("page.comma"), h(gain > 0 ? "span.gain" : gain < 0 ? "span.loss" : "span", {}, unbroken(text))]));
  return h(`div.told.${moment ? "moment" : aside ? "aside" : ""}`, {},
    die != null ? h("b.die", { "aria-hidden": "true" }, die) : art ? picture(state, art) : h("b", { "aria-hidden": "true" }, aside && "!"),
    h("div", {}, h("b", {}, mark, title),
      seats.filter((each) => each === state.seat).map(didTo),
      details.map((detail) => h("small", {}, unbroken(detail))),
      seats.filter((each) => each !== state.seat).map(didTo)));
}

/**
 * What must be seen without scrolling, the gravest first: this turn's crashes and moments, and any crash that hit the seat.
 * @param {State} state @param {Told[]} lines @param {number} start where this turn begins
 */
function headlines(state, lines, start) {
  /** @param {Told} line */
  const hits = ({ effects = [] }) => effects.some(({ seat, gain }) => seat === state.seat && gain !== 0);
  const crashes = lines.filter(({ cue }) => cue === "crash"), turn = lines.slice(start);
  const moments = turn.filter(({ moment, cue }) => moment && cue !== "crash");
  return [...new Set([...crashes.filter(hits), ...moments.filter(hits), ...crashes.filter((line) => turn.includes(line)), ...moments])];
}

/** @param {State} state @param {boolean} [byTurn] */
export function feed(state, byTurn) {
  preload(state, Object.values(ICONS).map(icon));
  const lines = state.feed.filter(({ cue }) => cue !== "win");
  // What has just been done from outside the rules goes first, where it cannot be missed.
  const since = lines.map(({ aside }) => !aside).lastIndexOf(true) + 1;
  const asides = lines.slice(since).filter(({ routine }) => !routine);
  const start = byTurn ? Math.max(0, lines.map(({ opens }) => !!opens).lastIndexOf(true)) : 0;
  const first = [...asides, ...byTurn ? headlines(state, lines, start).filter((line) => !asides.includes(line)) : []];
  const rest = (/** @type {Told[]} */ some) => some.filter((line) => !first.includes(line));
  const now = rest(lines.slice(start)), earlier = rest(lines.slice(0, start));
  /** @param {Told[]} some */
  const tell = (some) => some.map((line) => byTurn && line.seat != null && !line.moment && !line.opens
    ? told(state, { ...line, routine: true }) : told(state, line));
  return h("section.panel.feed", { hidden: lines.every(({ opens, cue }) => opens && !cue) },
    h("h2", {}, t(state.seat === null ? "page.feed.lately" : "page.feed.since")),
    tell(first), first.length > 0 && now.length > 0 && h("hr"),
    tell(now), earlier.length > 0 && [h("p.opens", {}, t("page.feed.earlier")), tell(earlier)],
    state.feed_cut && h("small", {}, t("page.feed.cut")));
}
