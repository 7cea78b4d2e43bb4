// Eco Crazy on the big screen: the cards on offer over the world, everyone's figures, and the reveal.
import { names } from "/parts.js";
import { someOf } from "/table/frame.js";
import { fan } from "/table/moments.js";
import { amount, box, h, line, look, named, picture, t, who } from "/table/parts.js";
import { standing } from "/table/plain.js";
import { world } from "./world.js";

/** @typedef {import("./world.js").State} State */

/** @param {State} state */
export const where = ({ view: { round, rounds } }) => [
  t("eco.page.round", { round, rounds }),
  h("div.rounds", {}, Array.from({ length: rounds }, (_, index) => h(index + 1 === round ? "i.now" : index < round ? "i.past" : "i"))),
];

/** @param {State} state */
export function prompt(state) {
  const { due, awaited } = state;
  if (due === "roll") return t("eco.big.roll", { names: names(state, awaited) });
  if (due === "bid") return someOf(state, awaited) ? t("eco.big.bid_last", { names: names(state, awaited) }) : t("eco.big.bid");
  return (due === "place" || due === "act") && t(`eco.big.${due}`, { names: names(state, awaited) });
}

/** @param {State} state */
export function board(state) {
  const { offer, fund, virtual } = state.view;
  /** @param {string} title @param {import("/dom.js").Child[]} cards */
  const group = (title, cards) => cards.length > 0 && h("div.prizes", { style: `--cards: ${cards.length}` }, line("", title), cards);
  /** @param {string} id @param {number} index */
  const card = (id, index) => h("div.prize", { "data-key": id, style: `--index: ${index}` }, picture(state, id));
  return world(state, h("div.market", {},
    group(t("eco.page.offer"), offer.map((value, index) => card(`card.${value}`, index))),
    group(t("eco.page.fund"), fund.map((kind, index) => card(`bond.${kind}`, index))),
    virtual?.bid != null && h("div.virtual", {}, line("", `○ ${t("eco.page.virtual")}`), h("b", {}, t("eco.page.bids", { amount: virtual.bid })))));
}

/** @param {State} state */
export const keepsake = (state) => ({ title: t("eco.big.world"), body: world(state, null) });

/** @param {import("../types.js").Bidder} bidder */
function auction({ rank, bid, has_bid: hasBid }) {
  if (rank) return t("eco.page.ranked", { place: t(`page.results.place${rank}`), amount: bid ?? 0 });
  return bid !== null ? t("eco.page.bids", { amount: bid }) : hasBid ? `✓ ${t("eco.page.has_bid")}` : "";
}

/** @param {State} state @param {number} seat */
export function figures(state, seat) {
  const { score, money, bad, bases, bidder } = state.view.players[seat];
  /** @param {string} label @param {number} value */
  const figure = (label, value, style = "") => h(`div.${style}`, {}, line("label", label), line("value", amount(standing(value))));
  return [
    h("div.trio", {}, figure(t("eco.page.points"), score, "good"), figure(t("eco.page.money"), money, "gold"), figure(t("eco.page.bad"), bad, bad ? "bad" : "")),
    h("div.holdings", {},
      h("div.bases", {}, Object.entries(bases).map(([base, cards]) => h("div", { "data-key": cards.join() },
        picture(state, cards.length ? `card.${cards[0]}.small` : `base.${base}.${state.seats[seat].mark}.small`),
        cards.length > 1 && h("b", {}, `×${cards.length}`)))),
      h("div", { "data-key": auction(bidder) }, line("bid", auction(bidder)))),
  ];
}

/** The bids turn over, the last place first. @param {State} state @param {import("/types.js").Moment} moment @param {import("/table/view.js").Reached} reached */
export function moment(state, { told, extra, build_up: buildUp }, reached) {
  if (!extra) return null;
  const { ranks, notes } = /** @type {import("../types.js").Auction} */ (extra), won = reached(buildUp);
  const rows = ranks.map(({ seat, rank, amount: bid, prize, tie, shame, shown_at: shownAt }) => {
    const place = h("b", {}, t(`page.results.place${rank}`));
    if (!reached(shownAt)) return h("div.placing.sealed", {}, place, h("b", {}, "?"));
    return h(`div.placing.${rank === 1 ? "first" : ""}.${seat < 0 ? "" : look(state, seat).style}`, { "data-key": "shown" },
      h("i", { style: `width: ${(100 * bid) / Math.max(1, ranks[0].amount) * Number(won)}%` }),
      place,
      h("div", {}, seat < 0 ? named("", "○", t("eco.page.virtual")) : who(state, seat),
        line("brings", prize, won && tie && ` · ${tie}`, shame > 0 && h("b.bad", {}, ` · ${t("eco.big.shame", { shame })}`))),
      h("b.sum", {}, t("eco.big.amount", { amount: bid })));
  });
  return h(`div.scene.${told.pictures?.length ? "pictured" : ""}`, {}, told.pictures && fan(state, told.pictures), h("div.reveal", {},
    h("div", { "data-key": won }, line(won ? "headline.won" : "headline", won ? told.title : t("eco.big.revealing"))),
    h("div.placings", {}, rows),
    box("notes", won && notes.map((note) => h("p", {}, note)))));
}
