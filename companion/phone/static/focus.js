// Keeps the keyboard's and a screen reader's place while the page is redrawn.
import { closingKey } from "./back.js";

/** A control, as it can be found again. @typedef {{region: HTMLElement | null, label: string}} Place */

/** Where the focus was before the form that is open. @type {Place | null} */
let opener = null;

/** @param {Element} node @returns {HTMLElement | null} */
const regionOf = (node) => node.closest("header, main, footer, nav");

/** A key's small print and its tick change while it stays the same key. @param {Element} control */
function labelOf(control) {
  const copy = /** @type {Element} */ (control.cloneNode(true));
  for (const detail of copy.querySelectorAll("small, [aria-hidden]")) detail.remove();
  return `${control.tagName} ${control.getAttribute("aria-label") ?? copy.textContent}`;
}

/** @param {Element} node */
const isUsable = (node) => node.isConnected && !node.matches(":disabled") && !node.closest("[hidden]");

/** The same control, or else its region, from which Tab reaches the first control. @param {Place} place */
function find({ region, label }) {
  const within = region?.isConnected ? region : document.querySelector("main");
  const controls = /** @type {HTMLElement[]} */ ([...within?.querySelectorAll("button, input, select, a") ?? []]);
  return controls.find((each) => isUsable(each) && labelOf(each) === label) ?? within;
}

/**
 * The focus follows its control, goes into a form that it opens, and comes back when that closes.
 * It never stays on a key that has become another, which a second Enter would press.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const was = document.activeElement, region = was && regionOf(was), open = closingKey();
  if (!was || !region) return redraw();
  const place = { region, label: was === region ? "" : labelOf(was) }, openIn = open && regionOf(open);
  redraw();
  const closes = closingKey(), formIn = closes && regionOf(closes);
  const stays = isUsable(was) && (was === region || was instanceof HTMLInputElement || labelOf(was) === place.label);
  if (formIn?.matches("footer") && region.matches("main") && formIn !== openIn) {
    opener = place;
    formIn.focus();
  } else if (opener && openIn === region && formIn !== region) find(opener)?.focus({ preventScroll: true });
  else if (!stays || document.activeElement !== was) find(place)?.focus({ preventScroll: true });
  if (!formIn) opener = null;
}
