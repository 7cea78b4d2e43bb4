// The guide's lessons. The phone keeps its own place in them, and the table words the next one afresh after each move.
import { button, h, picture, t, toggle } from "./parts.js";
import { say } from "./speech.js";
import { store } from "./store.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {{game: string, read: string[], on?: boolean}} Place `on` is unset until the player overrules the table. */

/** @param {State} state @returns {Place} */
function placeIn(state) {
  const game = `${location.search} ${state.id}`, saved = JSON.parse(store.get("lessons") ?? "null");
  return saved?.game === game ? saved : { game, read: [] };
}

/** @param {State} state */
const isOn = (state) => state.seat !== null && !state.standings && (placeIn(state).on ?? state.lessons !== null);

/** Whether the feed must come before a lesson. A reveal need not, since the footer tells it too. @param {State} state */
export const hasUrgentNews = ({ feed, seat }) => feed[feed.length - 1]?.aside || feed.some(({ moment, cue, effects = [] }) =>
  cue === "crash" || (moment && cue !== "reveal" && effects.some((effect) => effect.seat === seat && effect.gain < 0)));

export class Lessons {
  /** @param {(read: string[]) => Promise<import("./types.js").Lessons | null>} ask @param {() => void} changed */
  constructor(ask, changed) {
    this.ask = ask;
    this.changed = changed;
    /** @type {import("./types.js").Lessons | null} */
    this.sent = null;
    this.viewer = "";
  }

  /** @param {State} state */
  async follow(state) {
    const viewer = `${state.id} ${state.seat}`;
    if (viewer !== this.viewer || !isOn(state)) this.sent = null;
    this.viewer = viewer;
    if (!isOn(state)) return;
    const sent = await this.ask(placeIn(state).read);
    if (viewer !== this.viewer) return;
    const shown = this.sent?.unread[0];
    // With no link there is no next lesson, but one that has been read must still go.
    if (sent || placeIn(state).read.includes(shown ?? "")) this.sent = sent;
    this.changed();
    if (!sent?.lesson || sent.unread[0] === shown) return;
    say([sent.lesson.title, ...sent.lesson.details ?? []].join(t("page.stop")));
    scrollToLesson(!state.entry && !hasUrgentNews(state));
  }

  /** @param {State} state @param {Partial<Place>} changes */
  save(state, changes) {
    store.set("lessons", JSON.stringify({ ...placeIn(state), ...changes }));
    this.follow(state);
    this.changed();
  }

  /** The switch. @param {State} state */
  choice(state) {
    return state.seat !== null && !state.standings && toggle(t("page.guide.switch"), isOn(state), () => this.save(state, { on: !isOn(state) }));
  }

  /**
   * One at a time, with its key beside its last line, so that none is put away unseen. It takes the part of `main`
   * that it describes along with it, which would otherwise be off a small screen.
   * @param {State} state @param {import("./dom.js").Child} main
   */
  draw(state, main) {
    const { unread = [], lesson, subject } = (isOn(state) && this.sent) || {};
    if (!lesson) return h("section.lessons", { hidden: true });
    /** @param {string[]} ids */
    const read = (ids) => () => this.save(state, { read: [...new Set([...placeIn(state).read, ...ids])] });
    const count = unread.length - 1, described = subject && take(main, subject), art = !described && lesson.pictures?.[0];
    return h("section.lessons", {},
      h("b", {}, lesson.title),
      h("div.row", {},
        h("div.lesson.grow", {}, art && picture(state, art), lesson.details?.map((text) => h("p", {}, text))),
        button(t(count ? "page.next" : "page.got_it"), read([unread[0]]), count ? t("page.lessons_left", { count }) : "", "fixed.low.small.chosen")),
      described,
      h("div.row.even.small.quiet", {}, button(t("page.guide.stop"), () => this.save(state, { on: false })), count > 0 && button(t("page.skip"), read(unread))));
  }
}

/** A new lesson must not arrive above the top of the screen. @param {boolean} first nothing above it matters more than its subject */
function scrollToLesson(first) {
  const lesson = document.querySelector(".lessons"), main = lesson?.closest("main");
  if (first) lesson?.querySelector("[data-subject]")?.scrollIntoView({ block: "nearest" });
  if (lesson && main && lesson.getBoundingClientRect().top < main.getBoundingClientRect().top) lesson.scrollIntoView();
}

/** Removes an element from a screen that has yet to be drawn. @param {import("./dom.js").Child} from @param {string} subject @returns {Element | undefined} */
function take(from, subject) {
  if (!Array.isArray(from)) return undefined;
  const at = from.findIndex((child) => child instanceof HTMLElement && child.dataset.subject === subject);
  return at >= 0 ? /** @type {Element} */ (from.splice(at, 1)[0]) : from.map((child) => take(child, subject)).find(Boolean);
}
