// Entering the real die and the real cards.
// A tap on a face only picks it, so that a slip enters nothing.
import { button, h, picture, sendButton, t } from "./parts.js";
import { answers } from "./setup.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./types.js").Face} Face */
/** @typedef {import("./page.js").Phone<{picked: Face["value"][], choosingDie: boolean}>} Phone */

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
    above: [h(named ? "div.faces.named" : "div.faces", {}, keys), state.dice && dieChoice(state.dice, state.die, phone)],
    controls: h("div.row.even.entering", {},
      rolls ? sendButton(phone, t("page.roll"), { type: "roll" })
        : button(t("page.entry.clear"), picked.length > 0 && (() => phone.edit({ picked: [] }))),
      sendButton(phone, label, !missing && { type: "enter", values: picked }, missing ? why : rolls ? "" : what, "primary")),
  };
}

/** A face that was picked on one die would mean another on the next. @param {import("./types.js").Question} dice @param {string | null | undefined} now @param {Phone} phone */
function dieChoice(dice, now, phone) {
  if (!phone.draft.choosingDie) return button(t("page.entry.other_die", { marks: dice.answers.find(({ value }) => value !== now)?.detail ?? "" }), () => phone.edit({ choosingDie: true }), "", "small");
  const keys = answers(dice, now, (name) => {
    phone.edit({ picked: [], choosingDie: false });
    if (name !== now) phone.order({ type: "die", name }, dice.label);
  });
  keys.querySelector(".chosen")?.classList.add("closes"); // keeping the die changes nothing
  return keys;
}
