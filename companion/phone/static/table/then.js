// The table as it was at a turning point, which a tap on the chart brings up.
import { get } from "../loading.js";
import { button } from "../parts.js";
import { playing } from "./frame.js";
import { box, h, t } from "./parts.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("../types.js").Flag} Flag */

const SHOWN_MS = 60000; // since nobody may be there to close it

/** @type {{flag: Flag, ending: string, changed: () => void, table?: State} | null} */
let opened = null;
let timer = 0;

/** @param {State} state */
const endingOf = (state) => [state.prompt, state.lang].join();

/** @param {State} state @param {Flag} flag @param {() => void} changed */
export async function lookBack(state, flag, changed) {
  const wanted = opened = { flag, ending: endingOf(state), changed }, sent = await get(`analysis/${flag.at}`);
  if (opened !== wanted) return;
  opened = sent && { ...wanted, table: { ...sent, ...sent.table } };
  clearTimeout(timer);
  timer = setTimeout(close, SHOWN_MS);
  changed();
}

function close() {
  const was = opened;
  opened = null;
  was?.changed();
}

/** The whole screen, or null. Anything new at the table ends it. @param {State} state @param {import("./view.js").View} view */
export function tableThen(state, view) {
  if (opened?.ending !== endingOf(state)) opened = null;
  if (!opened?.table) return null;
  const { flag, table } = opened;
  return [
    h("div.top", {}, h("h1", {}, t("page.analysis.open")), h("div.where", {}, view.where(table)),
      button(t("big.back"), close, "", "prompt")),
    playing(table, null, view, [h("h2", {}, t("big.turning_point")), box("news", h("div", {}, h("b.gold", {}, flag.label), h("p", {}, flag.text)))]),
  ];
}
