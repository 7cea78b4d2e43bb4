// Back and Escape close what is open, and never leave the game. The key that closes a form has the class "closes".

const GUARD = "guard"; // the state of the history entry that Back steps off

/** The one nearest the keys, if several things are open. */
export const closingKey = () => /** @type {HTMLButtonElement | undefined} */ (
  [...document.querySelectorAll(".closes:enabled")].filter((key) => !key.closest("[hidden]")).pop());

/** @param {() => void} otherwise what Back does when nothing is open */
export function catchBack(otherwise) {
  /** Not by a click, which resting keys would ignore. */
  const close = () => (closingKey()?.onclick ?? otherwise).call(window, /** @type {PointerEvent} */ (new Event("click")));
  // Browsers make Back skip an entry that a page added by itself. So there is one, added at a tap and then reused.
  const guard = () => history.state === GUARD || history.pushState(GUARD, "");
  addEventListener("click", guard, { capture: true });
  addEventListener("input", guard);
  addEventListener("popstate", ({ state }) => {
    if (state === GUARD) return;
    history.forward();
    close();
  });
  addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && close());
}
