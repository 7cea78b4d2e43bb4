// Builds and updates the page. Text only ever goes into text nodes, so a name stays a name.

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */

const EVENTS = /** @type {const} */ (["onclick", "oninput", "onsubmit"]);

/**
 * @param {string} spec a tag and its classes, as in "div.row.even"
 * @param {Record<string, unknown>} props
 * @param {Children} children
 */
export function h(spec, props = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const drawn = ["svg", "polyline", "path", "text"].includes(tag);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) Object.assign(node, { [name]: value });
    else if (name === "style") node.style.cssText = String(value); // the page's policy refuses the attribute
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : String(value));
  }
  add(node, children);
  return node;
}

/** @param {Element} node @param {Child} child */
function add(node, child) {
  if (Array.isArray(child)) for (const each of child) add(node, each);
  else if (child instanceof Node) node.append(child);
  else if (child || child === 0) node.append(String(child));
}

/** The field in which an input method has unsettled text. Setting its value would garble that. @type {EventTarget | null} */
let composing = null;
addEventListener("compositionstart", ({ target }) => (composing = target));
addEventListener("compositionend", () => (composing = null));

/** @param {Element} input */
const nameOf = (input) => `${input.getAttribute("type")} ${input.getAttribute("aria-label") ?? input.parentNode?.textContent}`;

/** Lines up the child that is being typed in with its next form: replacing it would close the keyboard. @param {Element} old @param {Node[]} children */
function keepField(old, children) {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement && old.contains(field))) return;
  const to = children.findIndex((child) => child instanceof Element && [child, ...child.querySelectorAll("input")]
    .some((each) => each.matches("input") && nameOf(each) === nameOf(field)));
  if (to < 0) return;
  let at = [...old.childNodes].findIndex((child) => child.contains(field));
  for (; at < to; at++) old.prepend("");
  for (; at > to; at--) old.firstChild?.remove();
}

/** An element whose key changes is made anew, which starts its animations. @param {Node} node */
const keyOf = (node) => node instanceof Element && node.getAttribute("data-key");

/**
 * Make `old` like `next` in place, so that a change at the table never costs a tap, the focus or the scroll.
 * @param {Element} old @param {Element} next
 */
export function patch(old, next) {
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && next instanceof HTMLElement) {
    for (const event of EVENTS) Object.assign(old, { [event]: next[event] });
  }
  if (old instanceof HTMLInputElement && old !== composing && old.value !== old.defaultValue) old.value = old.defaultValue;
  const children = [...next.childNodes];
  keepField(old, children);
  while (old.childNodes.length > children.length) old.lastChild?.remove();
  children.forEach((child, index) => {
    const was = old.childNodes[index];
    if (!was) old.append(child);
    else if (was.nodeName !== child.nodeName || keyOf(was) !== keyOf(child)) was.replaceWith(child);
    else if (was instanceof Element && child instanceof Element) patch(was, child);
    else if (was.nodeValue !== child.nodeValue) was.nodeValue = child.nodeValue;
  });
}
