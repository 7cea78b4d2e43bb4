// What the page needs to know of the screen's shape, beyond what style.css can ask.

const SIDEWAYS = matchMedia("(min-width: 33.75em) and (max-height: 31.25em)"); // as in style.css
const GAP = 6; // between the rows of `main`

let sideways = SIDEWAYS.matches;

/** Whether the keys stand beside the game. */
export const isSideways = () => sideways;

/** @param {() => void} changed */
export function followShape(changed) {
  addEventListener("resize", () => {
    // With a field in use, it is the keyboard that has come up. It may have covered the field, which must not be replaced.
    const field = document.querySelector("input:focus");
    document.documentElement.classList.toggle("typing", !!field);
    if (field) return field.scrollIntoView({ block: "nearest" });
    sideways = SIDEWAYS.matches;
    changed();
  });
}

/** With large text the whole page scrolls, and the prompt follows the tabs. */
export function toTop() {
  document.querySelector("main")?.scrollTo(0, 0);
  document.querySelector(".request, nav")?.scrollIntoView();
}

/** The room taken by what comes and goes above a game's own keys. */
export const feedHeight = () => [...document.querySelectorAll(".feed, .take-back > .row")]
  .map((each) => each.getBoundingClientRect().height).reduce((sum, height) => sum + (height && height + GAP), 0);
