// The print-and-play kit: which edition it prints, and how.
import { warning } from "./charts.js";
import { lastSent } from "./editions.js";
import { h, t, toggle } from "./parts.js";

const KEEP_MS = 60_000; // by then the browser has saved the file

/** What has been chosen, as the kit's query. @type {Record<string, string>} */
const chosen = {};
let showsChoices = false;
/** The sent edition that has been passed over for the one on the table. */
let declined = "";
let making = false;
let trouble = "";

/** The page fetches it, so that it can show a refusal itself. Returns what went wrong, if anything. @param {string} address */
async function save(address) {
  try {
    const answer = await fetch(address);
    if (!answer.ok) return await answer.text();
    const href = URL.createObjectURL(await answer.blob()), download = answer.headers.get("Content-Disposition")?.split('"')[1];
    /** @type {HTMLElement} */ (h("a", { href, download })).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
    return "";
  } catch {
    return t("page.save.failed");
  }
}

/** @param {import("./page.js").State | null} state @param {string} lang @param {() => void} changed */
export function kit(state, lang, changed) {
  const latest = lastSent(), sent = latest && (!state || latest.id !== declined) ? latest : null;
  if (!state && !sent) return null;
  /** @param {() => unknown} change */
  const then = (change) => () => {
    change();
    trouble = "";
    changed();
  };
  /** @param {string} name @param {string} value */
  const set = (name, value) => value ? (chosen[name] = value) : delete chosen[name];
  const labels = { front: t("page.save.front"), low: t("page.save.low_ink"), shipped: t("page.save.since"), stickers: t("page.save.stickers"), test_sheet: t("page.save.test_sheet") };
  /** @param {string} name @param {keyof typeof labels} value */
  const choice = (name, value) => toggle(labels[value], chosen[name] === value, then(() => set(name, chosen[name] === value ? "" : value)));
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => then(() => set("back_offset", target.value))();
  const summary = Object.entries(chosen).map(([name, value]) =>
    name === "back_offset" ? t("page.save.offset_is", { offset: value }) : labels[/** @type {keyof typeof labels} */ (value)]);
  /** @param {string} label @param {string} paper */
  function paperKey(label, paper) {
    const href = `files/kit.pdf${location.search}&${new URLSearchParams({ lang, paper, ...chosen, ...sent && { sent: sent.id } })}`;
    const onclick = async (/** @type {Event} */ event) => {
      event.preventDefault();
      if (making) return;
      then(() => (making = true))();
      [trouble, making] = [await save(href), false];
      changed();
      document.querySelector(".printing")?.scrollIntoView({ block: "nearest" });
    };
    return h("a", { href, onclick }, label);
  }
  const onTable = state && t("page.save.edition", { game: t(`${state.game}.title`), edition: state.edition });
  return [
    h("h2", {}, t("page.save.kit")),
    onTable && latest
      ? [toggle(onTable, !sent, then(() => (declined = latest.id))), toggle(t("page.save.sent", { edition: latest.title }), !!sent, then(() => (declined = "")))]
      : h("p", {}, sent ? t("page.save.sent", { edition: sent.title }) : onTable),
    h(showsChoices ? "button.closes" : "button", { type: "button", "aria-expanded": String(showsChoices), onclick: then(() => (showsChoices = !showsChoices)) },
      t("page.save.choices"), h("span", { "aria-hidden": "true" }, showsChoices ? " ▴" : " ▾"), !showsChoices && h("small", {}, summary.join(" · "))),
    showsChoices && h("div.stack", {},
      h("div.row.even", {}, choice("sides", "front"), choice("ink", "low")),
      choice("since", "shipped"),
      h("div.row.even", {}, choice("what", "stickers"), choice("what", "test_sheet")),
      h("label", {}, t("page.save.offset"), h("input", { type: "text", value: chosen.back_offset ?? "", placeholder: "0,0", maxlength: 20, oninput }))),
    warning(),
    h("div.stack.printing", {},
      h("div.row.even", {}, paperKey("A4", "a4"), paperKey("Letter", "letter")),
      making && h("small", { role: "status" }, t("page.save.making")),
      trouble && h("p.reason", { role: "alert" }, trouble)),
  ];
}
