// All that the page works out for itself, so that a sum follows each tap with no wait for the table.
// tests/phone/test_costs.py checks it against the rules.

/** @typedef {import("./types.js").KabuView} View */
/** @typedef {import("./types.js").Own} Own */

/** @param {View} view @param {string} stock */
const priceOf = (view, stock) => view.stocks.find(({ id }) => id === stock)?.price ?? 0;

/** @param {View} view @param {Own} own @param {string} stock @param {number} shares negative to sell */
export function afterTrade(view, { account, quotes }, stock, shares) {
  const cash = account.cash - shares * priceOf(view, stock) - quotes[stock].fee;
  const held = account.holdings[stock]?.shares ?? 0;
  return { cash, fault: -shares > held ? "not_held" : cash < 0 ? "no_cash" : "" };
}

/** A forced sale: what it raises, how far that is `short` of the target, its fee, and the cash left. @param {View} view @param {Own} own @param {Record<string, number>} shares */
export function afterSale(view, { account, sale_target }, shares) {
  const lots = Object.entries(shares);
  const total = lots.reduce((sum, [stock, count]) => sum + count * priceOf(view, stock), 0);
  const fee = Math.min(account.cash + total, view.sale_fee * lots.length);
  return { total, short: Math.max(0, (sale_target ?? 0) - total), fee, cash: account.cash + total - fee };
}

/** @param {number} amount @param {number} price */
export const sharesToRaise = (amount, price) => Math.ceil(amount / price);
