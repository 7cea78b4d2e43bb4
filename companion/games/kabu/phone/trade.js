// Kabu Game on the phone: orders and the forced sale.
import { act, button, h, picture, sendButton, stepper, t, yen } from "/parts.js";
import { afterSale, afterTrade, riskOf, sharesToRaise } from "./costs.js";

/** @typedef {import("./types.js").State} KabuState */
/** @typedef {import("./types.js").Own} Own */
/** @typedef {import("/page.js").Typed} Typed */
/** @typedef {import("/page.js").Phone<{stock: string, shares: Typed, lots: Map<string, Typed>}>} Phone */

/** @param {KabuState} state @param {string} id */
function find(state, id) {
  const index = state.view.stocks.findIndex((stock) => stock.id === id);
  return { name: state.stocks[index].name, price: state.view.stocks[index].price };
}

/** Its key is on the left, since an order's Close is on the right. @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone */
export function lastTrade(state, seat, { last_trade: last }, phone) {
  return last && h("div.row", {},
    sendButton(phone, t("kabu.page.take_back"), act({ type: "take_back", seat }), "", "fixed.small"),
    h("b.grow.small", {}, t(last.shares > 0 ? "kabu.page.bought" : "kabu.page.sold", { shares: Math.abs(last.shares), stock: find(state, last.stock).name })));
}

/** A key that has been tapped leaves a dead one in its place. @param {KabuState} state @param {number} seat @param {boolean} trades @param {Phone} phone */
export const passing = ({ resting }, seat, trades, phone) => h("div.row.even", {},
  sendButton(phone, t("kabu.page.rest"), !resting && { type: "rest", resting: true }, "", "small.tight"),
  resting ? sendButton(phone, t("kabu.page.wake"), { type: "rest", resting: false })
    : sendButton(phone, t("kabu.page.done"), trades && act({ type: "done", seat }), "", "primary"));

/** @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone @param {string} stock */
export function order(state, seat, own, phone, stock) {
  const { name, price } = find(state, stock);
  const { fee, most } = own.quotes[stock];
  const held = own.account.holdings[stock]?.shares ?? 0;
  const typed = phone.draft.shares ?? null;
  const count = typeof typed === "number" ? typed : 0;
  /** @param {"buy" | "sell" | "sell_all"} side @param {number} shares */
  const key = (side, shares, style = "primary") => {
    const signed = side === "buy" ? shares : -shares;
    const { cash, fault } = afterTrade(state.view, own, stock, signed);
    const why = fault && t(`kabu.page.${fault}`, { held });
    const label = t(`kabu.page.${side}`, { shares });
    const press = () => phone.order(act({ type: "trade", seat, stock, shares: signed }), t("page.feed.to", { name }) + label);
    return button(label, shares > 0 && !why && press, why || t("kabu.page.leaves", { cash: yen(cash) }), `sends.${style}`);
  };
  /** @param {"buy" | "sell" | "sell_all"} side @param {number} shares */
  const warning = (side, shares) => {
    const risk = shares !== 0 && !afterTrade(state.view, own, stock, shares).fault && riskOf(state.view, own, state.threats, seat, stock, shares);
    if (!risk || (risk.threat.drawn && side !== "buy")) return false;
    const words = t(`kabu.risk.${risk.threat.drawn ? "drawn" : risk.kind}`, { card: risk.threat.card, shares: risk.amount, yen: yen(risk.amount) });
    return risk.threat.drawn ? h("small", {}, words) : h("small.gold", {}, t("kabu.risk.order", { order: t(`kabu.page.${side}`, { shares: Math.abs(shares) }), risk: words }));
  };
  return [
    h("div.risks", { role: "status" }, warning("buy", count), count !== held && warning("sell", -count), warning("sell_all", -held)),
    h("div.row", {}, picture(state, `stock.${stock}`),
      h("div.grow", {}, h("b", {}, name), h("small", {}, t("kabu.page.terms", { price: yen(price), held, fee: yen(fee) }))),
      button(t("kabu.page.close"), () => phone.edit({ stock: undefined }), "", "fixed.closes")),
    h("div.row", {},
      h("div.grow", {}, stepper(t("kabu.page.shares"), typed, Math.max(most, held), (shares) => phone.edit({ shares }))),
      button(t("kabu.page.max"), most > 0 && (() => phone.edit({ shares: most })), String(most), "fixed.small.tight")),
    typeof typed === "string" ? button(t("page.whole_number"), false, "", "wrong") : h("div.row.even.orders", {},
      held > 0 && key("sell_all", held, ""), key("sell", count), key("buy", count)),
  ];
}

/** @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone */
export function forcedSale(state, seat, own, phone) {
  const lots = phone.draft.lots ?? new Map();
  const target = own.sale_target ?? 0;
  const rows = Object.entries(own.account.holdings).map(([id, { shares: held, value }]) => {
    const typed = lots.has(id) ? lots.get(id) : 0;
    const fault = typeof typed === "string" ? t("page.whole_number") : typed > held ? t("kabu.page.not_held", { held }) : "";
    return { id, held, value, typed, fault, count: fault ? 0 : typed ?? 0, ...find(state, id) };
  });
  const shares = Object.fromEntries(rows.filter(({ count }) => count).map(({ id, count }) => [id, count]));
  const { total, short, fee, cash } = afterSale(state.view, own, shares);
  const why = rows.find(({ fault }) => fault)?.fault ?? (short > 0 && t("kabu.page.short", { yen: yen(short) }));
  const sale = act({ type: "liquidate", seat, shares });
  return {
    above: rows.map(({ id, held, value, typed, count, name, price }) => {
      /** @param {Typed} to */
      const set = (to) => phone.edit({ lots: new Map(lots).set(id, to) });
      const enough = Math.min(held, count + sharesToRaise(short, price));
      return h("div.panel.lot", {},
        h("p.small", {}, h("b", {}, name), " ", t("kabu.page.held", { shares: held, price: yen(price), value: yen(value) })),
        h("div.row", {}, h("div.grow", {}, stepper(name, typed, held, set)),
          button(t("kabu.page.enough"), enough > count && (() => set(enough)), "", "fixed.small")));
    }),
    controls: h("div.row.even", {},
      h("label", {}, t("kabu.page.progress", { total: yen(total), target: yen(target) }), h("progress", { max: target, value: total }),
        state.view.sale_fee ? t(fee ? "kabu.page.sale_fee" : "kabu.page.sale_fee_each", { yen: yen(fee || state.view.sale_fee) }) : t("kabu.page.no_fee")),
      sendButton(phone, t("kabu.page.sell_lots"), !why && sale, why || t("kabu.page.leaves", { cash: yen(cash) }), "primary.low")),
  };
}
