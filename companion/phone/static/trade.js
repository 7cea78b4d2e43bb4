// Kabu Game on the phone: orders and the forced sale. The table quotes the terms; this only adds them up.
import { h } from "./dom.js";
import { act, button, sendButton, stepper, t, yen } from "./parts.js";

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
    trade && sendButton(phone, t("k.take_back", { trade }), act({ type: "take_back", seat }), "", "small"),
    h("div.row.even", {},
      sendButton(phone, t("k.rest"), { type: "rest", resting: true }, "", "small"),
      sendButton(phone, t("k.done"), act({ type: "done", seat }), "", "primary")),
  ];
}

/** @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone @param {string} stock */
function order(state, seat, own, phone, stock) {
  const { name, price } = find(state, stock);
  const { fee, most } = own.quotes[stock];
  const held = own.account.holdings[stock]?.shares ?? 0;
  const typed = phone.draft.shares ?? null;
  const shares = typeof typed === "number" ? typed : 0;
  /** @param {"buy" | "sell"} side */
  const key = (side) => {
    const signed = side === "buy" ? shares : -shares;
    const cash = own.account.cash - signed * price - fee;
    const why = -signed > held ? t("k.not_held", { held }) : cash < 0 ? t("k.no_cash") : "";
    const label = t(`k.${side}`, { shares });
    const press = () => phone.order(act({ type: "trade", seat, stock, shares: signed }), `${name}: ${label}`);
    return button(label, shares > 0 && !why && press, why || t("k.leaves", { cash: yen(cash) }), "primary");
  };
  return [
    h("div.row", {},
      h("div.grow", {}, h("b", {}, name), h("small", {}, t("k.terms", { price: yen(price), held, fee: yen(fee) }))),
      button(t("close"), () => phone.edit({ stock: undefined }), "", "fixed")),
    stepper(t("k.shares"), typed, Math.max(most, held), (shares) => phone.edit({ shares })),
    h("div.row.even", {},
      button(t("k.sell_all", { shares: held }), held > 0 && (() => phone.edit({ shares: held }))),
      button(t("k.max", { shares: most }), most > 0 && (() => phone.edit({ shares: most })))),
    typeof typed === "string" ? button(t("whole_number"), false, "", "wrong") : h("div.row.even", {}, key("sell"), key("buy")),
  ];
}

/** @param {KabuState} state @param {number} seat @param {Own} own @param {Phone} phone */
export function forcedSale(state, seat, own, phone) {
  const lots = phone.draft.lots ?? new Map();
  const target = own.sale_target ?? 0;
  const rows = Object.entries(own.account.holdings).map(([id, { shares: held }]) => {
    const typed = lots.has(id) ? lots.get(id) : 0;
    const fault = typeof typed === "string" ? t("whole_number") : typed > held ? t("k.not_held", { held }) : "";
    return { id, held, typed, fault, count: fault ? 0 : typed ?? 0, ...find(state, id) };
  });
  const sold = rows.filter(({ count }) => count);
  const total = sold.reduce((sum, { count, price }) => sum + count * price, 0);
  const cash = Math.max(0, own.account.cash + total - state.view.sale_fee * sold.length);
  const why = rows.find(({ fault }) => fault)?.fault ?? (total < target && t("k.short", { yen: yen(target - total) }));
  const sale = act({ type: "liquidate", seat, shares: Object.fromEntries(sold.map(({ id, count }) => [id, count])) });
  return [
    rows.map(({ id, held, typed, count, name, price }) => {
      /** @param {import("./types.js").Typed} value */
      const set = (value) => phone.edit({ lots: new Map(lots).set(id, value) });
      const enough = Math.min(held, count + Math.ceil((target - total) / price));
      return h("div", {}, h("small", {}, `${name} · ${held} × ${yen(price)}`), h("div.row", {},
        h("div.grow", {}, stepper(name, typed, held, set)),
        button(t("k.enough"), enough > count && (() => set(enough)), "", "fixed.small")));
    }),
    h("div.pinned", {},
      h("label", {}, t("k.progress", { total: yen(total), target: yen(target) }), h("progress", { max: target, value: total })),
      sendButton(phone, t("k.sell_lots"), !why && sale, why || t("k.leaves", { cash: yen(cash) }), "primary")),
  ];
}
