// A finished game as a playtest: the player's rating and note, the link to BG Stats, and the past games.
import { button, h, t } from "./parts.js";
import { pending } from "./store.js";

const RETRY_MS = 2000;
const KINDS = ["counted", "practice", "unfinished"];
const RATINGS = [1, 2, 3, 4, 5];

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").PastGame} PastGame */

/** @type {import("./types.js").PastGames | null} */
let past = null;
let askedFor = "";
let pages = 1;
let changes = 0; // which may have made the list out of date
/**
 * By game and name, so that a rematch loses nothing: the note as it is typed, and the review that was last sent.
 * @type {Map<string, {typed?: string, sent?: Review}>}
 */
const drafts = new Map();

/** Another player may have left a note. */
export const refreshPast = () => (changes += 1);

/** Fetches the list whenever it may have changed. @param {State} state @param {Phone} phone @param {Link} link */
async function follow(state, phone, link) {
  const wanted = [state.id, state.seat, state.standings && state.prompt, link.lang, pages, changes].join();
  if (wanted === askedFor || pending.all().length) return;
  askedFor = wanted;
  const found = await link.ask("past", { pages });
  if (!found) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  if (wanted !== askedFor) return;
  if (found) past = found;
  else askedFor = "";
  phone.fill({});
}

/** A star is sent at once, and a note only by its key. @param {State} state @param {Phone} phone @param {PastGame} game */
function reviewForm(state, phone, { id, review: saved }) {
  if (!saved || state.seat === null) return null;
  const key = `${id} ${state.seats[state.seat].name}`;
  const { sent = saved, typed = sent.note } = drafts.get(key) ?? {};
  /** @param {Review} review */
  const send = (review, note = typed) => {
    drafts.set(key, { sent: review, typed: note });
    refreshPast();
    phone.order({ type: "review", of: id, ...review }, t("page.past.rate"));
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const note = typed.trim().replace(/\s+/g, " ");
    send({ ...sent, note }, note);
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    drafts.set(key, { sent, typed: target.value });
    phone.fill({});
  };
  /** @param {number} rating */
  const star = (rating) => {
    const lit = rating <= (sent.rating ?? 0), onclick = () => send({ ...sent, rating });
    return h(lit ? "button.gold" : "button", { type: "button", "aria-label": t("page.past.stars", { rating }), "aria-pressed": String(rating === sent.rating), onclick },
      h("b.big", {}, lit ? "★" : "☆"));
  };
  const isSaved = (saved.rating || saved.note) && sent.rating === saved.rating && typed === saved.note;
  return h("form.stack", { onsubmit },
    h("b", {}, t("page.past.rate")),
    h("div.row.even.stars", {}, RATINGS.map(star)),
    h("div.row", {},
      h("input.grow", { value: typed, maxlength: past?.longest_note, autocomplete: "off", placeholder: t("page.past.note"), "aria-label": t("page.past.note"), oninput }),
      h("button.fixed", {}, t("page.past.send"))),
    h("div.row", {},
      h(isSaved ? "small.grow.good" : "small.grow", { role: "status" }, t(isSaved ? "page.past.saved" : "page.past.public")),
      sent.rating && button(t("page.past.unrate"), () => send({ ...sent, rating: null }), "", "fixed.small")));
}

/** Everyone's. @param {PastGame} game */
const reviews = (game) => game.reviews.map(([name, { rating, note }]) => h("p.small.review", {}, h("b", {}, name), " ",
  rating && h("span.gold", { role: "img", "aria-label": t("page.past.stars", { rating }) }, "★".repeat(rating)), " ", note));

/** @param {string} label @param {string} file @param {Link} link */
const download = (label, file, link) => h("a", { href: `past/${file}${location.search}&lang=${link.lang}`, target: "_blank" }, label);

/** @param {PastGame} game */
const bgStats = (game) => h("a", { href: game.bg_stats, target: "_blank", rel: "noreferrer" }, t("page.past.bg_stats"));

/** For the game that has just ended. @param {State} state @param {Phone} phone @param {Link} link */
export function ending(state, phone, link) {
  follow(state, phone, link);
  const game = past?.games.find(({ id }) => id === state.id);
  const form = game && reviewForm(state, phone, game);
  return { review: form && h("div.panel", {}, form), bgStats: game && bgStats(game) };
}

/** @param {State} state @param {Phone} phone @param {Link} link */
export function pastGames(state, phone, link) {
  follow(state, phone, link);
  const showMore = () => {
    pages += 1;
    phone.fill({});
  };
  return past && past.games.length > 0 && [
    h("h2", {}, t("page.past.title")),
    h("div.row.even", {}, download(t("page.past.results"), "results.csv", link), download(t("page.past.everything"), "games.zip", link)),
    KINDS.flatMap((kind) => past?.games.filter((game) => game.kind === kind) ?? []).map((game, index, games) => [game.kind !== games[index - 1]?.kind && h("h2", {}, t(`page.past.kind.${game.kind}`)), h("section.panel.stack", {},
      h("div", {}, h("b", {}, game.title), h("small", {}, game.facts),
        game.scores.map(([name, score]) => h("div.row", {}, h("span.name.grow", {}, name), h("b.fixed.right", {}, score)))),
      reviews(game),
      reviewForm(state, phone, game),
      h("div.row.even", {}, download(t("page.past.record"), game.record, link), bgStats(game)))]),
    past.more && button(t("page.past.more"), showMore),
  ];
}
