// Kabu Game on the phone: orders and the forced sale. The table quotes the terms; this only adds them up.
import { h } from "./dom.js";
import { button, stepper, t, yen } from "./parts.js";

/** @typedef {import("./types.js").KabuState} KabuState */
/** @typedef {import("./types.js").Own} Own */
/** @typedef {import("./types.js").Phone} Phone */

/** @param {KabuState} state @param {string} id */
function find(state, id) {
  const index = state.view.stocks.findIndex((stock) => stock.id === id);
  return { name: state.stocks[index].name, price: state.view.stocks[index].price };
}

/** @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone */
export function trading(state, seat, own, phone) {
  if (phone.draft.stock) return order(state, seat, own, phone, phone.draft.stock);
  const last = own.last_trade;
  const trade = last && t(last.shares > 0 ? "k.bought" : "k.sold", { shares: Math.abs(last.shares), stock: find(state, last.stock).name });
  return [
    trade && button(t("k.take_back", { trade }), () => phone.act({ type: "take_back", seat }), "", "small"),
    h("div.row.even", {},
      button(t("k.rest"), () => phone.rest(true), "", "small"),
      button(t("k.done"), () => phone.act({ type: "done", seat }), "", "primary")),
  ];
}

/** @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone @param {string} stock */
function order(state, seat, own, phone, stock) {
  const { name, price } = find(state, stock);
  const { fee, most } = own.quotes[stock];
  const held = own.account.holdings[stock]?.shares ?? 0;
  const shares = phone.draft.shares ?? 0;
  /** @param {"buy" | "sell"} side */
  const key = (side) => {
    const signed = side === "buy" ? shares : -shares;
    const cash = own.account.cash - signed * price - fee;
    const why = -signed > held ? t("k.not_held", { held }) : cash < 0 ? t("k.no_cash") : "";
    const press = () => phone.act({ type: "trade", seat, stock, shares: signed });
    return button(t(`k.${side}`, { shares }), shares > 0 && !why && press, why || t("k.leaves", { cash: yen(cash) }), "primary");
  };
  return [
    h("div.row", {},
      h("div.grow", {}, h("b", {}, name), h("small", {}, t("k.terms", { price: yen(price), held, fee: yen(fee) }))),
      button(t("close"), () => phone.edit({ stock: undefined }), "", "fixed")),
    stepper(t("k.shares"), phone.draft.shares ?? null, Math.max(most, held), (shares) => phone.edit({ shares })),
    h("div.row.even", {},
      button(t("k.sell_all", { shares: held }), held > 0 && (() => phone.edit({ shares: held }))),
      button(t("k.max", { shares: most }), most > 0 && (() => phone.edit({ shares: most })))),
    h("div.row.even", {}, key("sell"), key("buy")),
  ];
}

/** @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone */
export function forcedSale(state, seat, own, phone) {
  const lots = phone.draft.lots ?? {};
  const target = own.sale_target ?? 0;
  const shares = Object.fromEntries(Object.entries(lots).filter(([, count]) => count));
  const total = Object.entries(shares).reduce((sum, [id, count]) => sum + Number(count) * find(state, id).price, 0);
  const cash = Math.max(0, own.account.cash + total - state.view.sale_fee * Object.keys(shares).length);
  return [
    Object.entries(own.account.holdings).map(([id, holding]) => {
      const { name, price } = find(state, id);
      /** @param {number | null} count */
      const set = (count) => phone.edit({ lots: { ...lots, [id]: count } });
      const enough = Math.min(holding.shares, (lots[id] ?? 0) + Math.ceil((target - total) / price));
      return h("div", {}, h("small", {}, `${name} · ${holding.shares} × ${yen(price)}`), h("div.row", {},
        h("div.grow", {}, stepper(name, lots[id] === undefined ? 0 : lots[id], holding.shares, set)),
        button(t("k.enough"), enough > (lots[id] ?? 0) && (() => set(enough)), "", "fixed.small")));
    }),
    h("div.pinned", {},
      h("label", {}, t("k.progress", { total: yen(total), target: yen(target) }), h("progress", { max: target, value: total })),
      button(t("k.sell_lots"), total >= target && (() => phone.act({ type: "liquidate", seat, shares })),
        total >= target ? t("k.leaves", { cash: yen(cash) }) : t("k.short", { yen: yen(target - total) }), "primary")),
  ];
}
