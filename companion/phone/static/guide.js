// The "?": the rules, open at the current step, and every card.
import { button, h, picture, t, toggle } from "./parts.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */

/** @param {State} state @param {import("./types.js").Guide} sent @param {Phone} phone @param {import("./dom.js").Child} [choice] the switch for lessons */
export function guide(state, { rules, decks }, phone, choice) {
  const deck = decks.find(({ id }) => id === phone.form.deck);
  return [
    decks.length > 0 && [choice, h("div.row.even.small", {},
      toggle(t("page.guide.rules"), !deck, () => phone.fill({ deck: undefined })),
      decks.map((each) => toggle(each.title, each === deck, () => phone.fill({ deck: each.id }))))],
    deck ? cards(state, deck.cards) : rules && step(state, rules, phone),
  ];
}

/** @param {State} state @param {import("./types.js").Rules} rules @param {Phone} phone */
function step(state, { steps, current, house_rules }, phone) {
  const index = Math.max(0, steps.findIndex(({ id }) => id === (phone.form.step ?? current)));
  const { id, title, points, pictures } = steps[index];
  /** @param {string} sign @param {string} label @param {number} to */
  const turn = (sign, label, to) => button([h("span", { "aria-hidden": "true" }, sign), h("span.unseen", {}, label)],
    to in steps && (() => phone.fill({ step: steps[to].id })), "", "fixed");
  return [
    h("div.row.even", {}, turn("◀", t("page.guide.back"), index - 1),
      h("div", {}, h("b", {}, title), h("small", {}, `${index + 1} / ${steps.length}`, id === current && h("b.gold", {}, ` ${t("page.guide.now")}`))),
      turn("▶", t("page.guide.next"), index + 1)),
    h("section.panel.feed", {}, points.map(({ text, picture: art, ours }) =>
      h(art ? "div.told" : "div", {}, art && picture(state, art), h("p", {}, text, ours && h("small.gold", {}, ours))))),
    h("div.row.spread", {}, pictures.map((each) => picture(state, each))),
    house_rules.map((rule) => h("p.panel.gold", {}, rule)),
  ];
}

/** @param {State} state @param {import("./types.js").CardText[]} deck */
const cards = (state, deck) => deck.map(({ picture: art, name, effect, count, left }) =>
  h(left === 0 ? "div.panel.row.gone" : "div.panel.row", {}, picture(state, art, "card"),
    h("div.grow", {}, h("b", {}, name), effect.split("\n").map((line) => h("small", {}, line)),
      h(left ? "small.good" : "small", {},
        t(left === null ? "page.guide.copies" : left === 0 ? "page.guide.gone" : count > 1 ? "page.guide.left" : "page.guide.to_come", { count, left: left ?? 0 })))));
