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

/**
 * What a happening would cost after a trade: a buyer shares, a seller cash.
 * @param {View} view @param {Own} own @param {import("./types.js").Threats} threats @param {number} seat @param {string} stock @param {number} shares
 */
export function riskOf(view, own, { misorder, sudden_death, payoff }, seat, stock, shares) {
  const { cash } = afterTrade(view, own, stock, shares);
  if (shares < 0) return payoff && cash > payoff.limit ? { kind: "payoff", threat: payoff, amount: cash - payoff.limit } : null;
  const held = (own.account.holdings[stock]?.shares ?? 0) + shares, risks = [];
  if (sudden_death && view.stocks.some((each) => each.id === stock && each.sudden_death)) risks.push({ kind: "sudden_death", threat: sudden_death, amount: held });
  if (misorder && held >= misorder.limit) {
    const others = view.players.filter((_, other) => other !== seat);
    const lost = held - (held % others.length);
    const largest = lost > 0 && others.every(({ account }) => account && (account.holdings[stock]?.shares ?? 0) < held);
    risks.push({ kind: largest ? "misorder" : "largest", threat: misorder, amount: largest ? lost : misorder.limit });
  }
  return risks.find(({ threat }) => !threat.drawn) ?? risks[0] ?? null;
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
