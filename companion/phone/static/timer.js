// The turn timer. A state never holds the time left, which would differ after each hidden trade, so the page asks for it.
import { h } from "./dom.js";
import { t } from "./words.js";

let askedFor = "";
/** By this device's clock. @type {number | null} */
let ends = null;
let ticking = 0;

/**
 * What to show, or null. `redraw` is called as each second passes, and only while the timer runs.
 * @param {import("./page.js").State} state @param {import("./link.js").Link} link @param {() => void} redraw
 */
export function countdown({ timer }, link, redraw) {
  if (!timer) return null;
  const wanted = [timer.id, timer.paused, link.status].join();
  if (wanted !== askedFor) {
    [askedFor, ends] = [wanted, null];
    link.ask("timer").then((sent) => {
      if (sent && wanted === askedFor) ends = Date.now() + sent.left * 1000;
      redraw();
    });
  }
  const ms = ends === null ? timer.left * 1000 : Math.max(0, ends - Date.now()), left = timer.paused ? timer.left : Math.ceil(ms / 1000);
  clearTimeout(ticking);
  if (left && !timer.paused) ticking = setTimeout(redraw, ms % 1000 || 1000);
  return { left, paused: timer.paused, late: left <= timer.seconds / 5, time: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` };
}

/** @param {import("./page.js").State} state @param {import("./page.js").Phone} phone @param {import("./link.js").Link} link */
export function timerKey(state, phone, link) {
  const now = countdown(state, link, () => phone.fill({}));
  if (!now) return null;
  const label = t(now.paused ? "page.timer.resume" : "page.timer.pause");
  return h(now.paused ? "button.fixed.timer.chosen" : "button.fixed.timer", { type: "button", disabled: state.seat === null, onclick: () => phone.order({ type: "pause", on: !now.paused }, label) },
    h(now.late ? "b.gold" : "b", {}, now.time), h("small", {}, now.left || now.paused ? label : t("page.timer.up")));
}
