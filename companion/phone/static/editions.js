// For a designer: saving a shipped edition, sending their own, what became of it, and removing one.
import { toBase64 } from "./encryption.js";
import { button, h, sendButton, t } from "./parts.js";

const LOOK_MS = 2000;
const SEND_MS = 150_000; // the table allows a minute for the file to arrive, and one to check it
/** @type {Record<string, string>} */
const STYLES = { waiting: "gold", accepted: "good", refused: "bad" };

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./types.js").Receipt} Receipt */

/** @type {import("./types.js").Overview | null} */
let overview = null;
let askedFor = ""; // the language and the news that the overview is of
let looking = "";
let checking = ""; // a file's name
let trouble = "";

// Outside the page's own tree, which may be redrawn while the browser's file picker is open.
// It has no `accept`, since an iPhone greys out the kinds of file that it does not know.
const picker = /** @type {HTMLInputElement} */ (document.body.appendChild(h("input", { type: "file", hidden: true })));

const isWaiting = () => overview?.sent.some(({ status }) => status === "waiting");
/** @param {Link} link */
const query = (link) => `${location.search}&lang=${link.lang}`;

export const lastSent = () => overview?.sent[0];

/** Asks when the language or the news changes, and again and again while an edition waits.
 * @param {State | null} state @param {Link} link @param {() => void} changed */
async function look(state, link, changed) {
  const wanted = [link.lang, state?.seat, state?.news[state.news.length - 1]?.number].join(), before = overview;
  if (askedFor === wanted ? looking || !isWaiting() : looking === wanted) return;
  looking = wanted;
  const found = await link.ask("editions");
  if (found && overview === before) {
    if (isWaiting() && !found.sent.length) trouble = t("page.edition.lost");
    [overview, askedFor] = [found, wanted];
    changed();
  }
  setTimeout(() => {
    if (looking === wanted) looking = "";
    changed(); // which looks again only if this section is still shown
  }, LOOK_MS);
}

/** Returns what went wrong, if anything. @param {File} file @param {Link} link */
async function send(file, link) {
  const limit = overview?.megabytes ?? 0;
  if (file.size > limit * 2 ** 20) return t("page.edition.too_big", { file: file.name, limit });
  const request = new AbortController(), unsent = t("page.edition.unsent", { file: file.name });
  setTimeout(() => request.abort(), SEND_MS);
  try {
    // The file is too large for the link, so the link says only which file is this phone's.
    const body = await file.arrayBuffer();
    if (!await link.ask("editions", { upload: { name: file.name, sha512: toBase64(nacl.hash(new Uint8Array(body))) } })) return unsent;
    // With the page's own referrer policy, some browsers would send "null" as the origin.
    const answer = await fetch(`editions${query(link)}&name=${encodeURIComponent(file.name)}`,
      { method: "POST", body, referrerPolicy: "origin", signal: request.signal });
    if (!answer.ok) return await answer.text();
    [overview, askedFor] = [await link.ask("editions") ?? overview, ""];
    return "";
  } catch {
    return unsent;
  }
}

/** Only the latest lists its changes. @param {Receipt} receipt @param {number} index */
const receipt = ({ title, status, answer, summary, changes }, index) => h("section.panel.stack", {},
  h("b", {}, title),
  h(`p.${STYLES[status] ?? ""}`, { role: "status" }, answer),
  index === 0 && h("div", {}, summary, changes.map((change) => h("small", {}, change))));

/** @param {State | null} state @param {import("./page.js").Phone} phone @param {Link} link */
export function section(state, phone, link) {
  const changed = () => phone.fill({});
  /** @param {string} type @param {string} label @returns {(file: string) => Element} */
  const fileRow = (type, label) => (file) =>
    h("div.row", { role: "group", "aria-label": file }, h("span.grow", {}, file), sendButton(phone, label, { type, file }, "", "fixed"));
  look(state, link, changed);
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    [checking, trouble] = [file.name, ""];
    changed();
    trouble = await send(file, link);
    checking = picker.value = ""; // or choosing the same file again would be no change
    changed();
    document.querySelector(".sending")?.scrollIntoView();
  };
  return overview && [
    h("h2", {}, t("page.edition.title")),
    h("small", {}, t("page.edition.begin")),
    h("div.row.even", {}, overview.shipped.map(([file, game]) =>
      h("a", { href: `editions/${file}${query(link)}`, target: "_blank" }, t("page.edition.save", { game })))),
    checking ? button(t("page.edition.checking", { file: checking }), false) : button(t("page.edition.send"), () => picker.click(), "", "sending"),
    trouble && h("p.reason", { role: "alert" }, trouble),
    overview.sent.map(receipt),
    overview.stored.length > 0 && [h("h2", {}, t("page.edition.stored")), overview.stored.map(fileRow("remove", t("page.edition.remove")))],
    overview.removed.length > 0 && [h("h2", {}, t("page.edition.removed")), overview.removed.map(fileRow("restore", t("page.edition.restore")))],
  ];
}
