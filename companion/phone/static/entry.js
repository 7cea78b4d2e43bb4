// Entering the real die and the real cards, and taking a wrong entry back.
// A tap on a face only picks it, so that a slip enters nothing.
import { button, h, picture, sendButton, t } from "./parts.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./types.js").Face} Face */
/** @typedef {import("./page.js").Phone<{picked: Face["value"][], retracting: boolean}>} Phone */

const FEW_CARDS = 8; // each can have its name on its key

/** @param {State} state @param {import("./types.js").Asked} asked @param {Phone} phone */
export function entryScreen(state, { count, faces }, phone) {
  const picked = phone.draft.picked ?? [];
  const rolls = state.due === "roll";
  const named = !rolls && faces.length <= FEW_CARDS;
  const keys = faces.map(({ value, name, left, picture: art }) => {
    const times = picked.filter((each) => each === value).length;
    const open = count === 1 ? left !== 0 : times < (left ?? 0) && picked.length < count;
    const onclick = () => phone.edit({ picked: count === 1 ? [value] : [...picked, value] });
    const props = { type: "button", disabled: !open, "aria-pressed": String(times > 0), onclick: open ? onclick : null };
    return h(`button.${named ? "row" : ""}.${times ? "chosen" : ""}`, props,
      art && (named || open) && picture(state, art),
      named ? h("span.grow", {}, name, h("small", {}, t("page.entry.left", { count: (left ?? 0) - times })))
        : art && open ? h("span.unseen", {}, `${value} ${name}`) : h("b", {}, rolls ? name : value),
      times > 0 && h("span.picked", { "aria-hidden": "true" }, "✓".repeat(times)));
  });
  const missing = count - picked.length;
  const what = picked.map((value) => faces.find((face) => face.value === value)?.name).join(t("page.comma"));
  const why = count === 1 ? t("page.entry.none") : t("page.entry.more", { count: missing });
  const label = rolls && what ? t("page.entry.send_face", { face: what }) : t("page.entry.send");
  return {
    above: h(named ? "div.faces.named" : "div.faces", {}, keys),
    controls: h("div.row.even.entering", {},
      rolls ? sendButton(phone, t("page.roll"), { type: "roll" })
        : button(t("page.entry.clear"), picked.length > 0 && (() => phone.edit({ picked: [] }))),
      sendButton(phone, label, !missing && { type: "enter", values: picked }, missing ? why : rolls ? "" : what, "primary")),
  };
}

/** The second tap is at the other end of the row from the first. @param {string} what @param {Phone} phone */
export function retraction(what, phone) {
  /** @param {boolean} retracting */
  const ask = (retracting) => () => phone.edit({ retracting });
  if (!phone.draft.retracting) return h("div.row", {}, h("p.grow.small", {}, h("small", {}, t("page.entry.entered")), what), button(t("page.entry.wrong"), ask(true), "", "fixed.small"));
  return [
    h("div.row.even", {}, sendButton(phone, t("page.entry.retract"), { type: "retract" }, "", "wrong"), button(t("page.entry.keep"), ask(false), "", "small")),
    h("small", { role: "alert" }, t("page.entry.warning", { what })),
  ];
}
