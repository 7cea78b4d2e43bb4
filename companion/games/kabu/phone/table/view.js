// Kabu Game on the big screen: a market with live charts and a ticker. As in Japan, red is up and blue is down.
import { names, yen } from "/parts.js";
import { fan, plainMoment } from "/table/moments.js";
import { amount, box, h, line, picture, t } from "/table/parts.js";

/** @typedef {import("../types.js").State & { big: import("/types.js").Big & { game: import("../types.js").Market } }} State */

const CHART_TURNS = 24;
const LEAST_SPAN = 0.3; // of the price, so that a small move looks small
const NEAR_STEPS = 3;
const TICKER_LEAST = 8; // quotes, so that a small market still fills the width

export const standing = yen;

/** The time track, with its settlements. @param {State} state */
export function where({ view: { year, position }, finish, big: { game: { squares, settlements } } }) {
  const at = (/** @type {number} */ square) => `${(100 * square) / finish}%`;
  const stops = Array.from({ length: finish }, (_, index) => index + 1).filter((square) => settlements.includes(square % squares));
  return [t("kabu.page.where", { year, left: finish - position }), h("div.track", {},
    h("div", { style: `width: ${at(position)}` }), stops.map((square) => h(square > position ? "i" : "i.paid", { style: `left: ${at(square)}` }, "¥")))];
}

/** @param {State} state */
export function prompt(state) {
  const { due, awaited } = state;
  if (due === "trade") return awaited.length > 2 ? t("kabu.big.trading") : t("kabu.big.trade", { names: names(state, awaited) });
  return due === "liquidate" && t("kabu.big.sale", { names: names(state, awaited) });
}

/** A stock as it stands, and what the latest roll did to it. @param {State} state @param {number} index */
function quote(state, index) {
  const stock = state.view.stocks[index], listing = state.stocks[index], ruined = state.turn?.relisted[stock.id] === 0;
  const change = stock.price - (ruined ? listing.listed : stock.history[stock.history.length - 1] ?? stock.price);
  return { ...stock, ...listing, ruined, change, way: wayOf(change) };
}

/** @param {number} change */
const wayOf = (change) => change > 0 ? "up" : change < 0 ? "down" : "flat";

/** @param {number} change */
const arrow = (change) => change ? t(change > 0 ? "kabu.page.up" : "kabu.page.down", { amount: Math.abs(change).toLocaleString("en") }) : "±0";

/** @param {State} state */
export function board(state) {
  const count = state.stocks.length, rows = count > 4 ? 3 : count > 2 ? 2 : 1;
  return h("div.exchange", { style: `--rows: ${rows}; --columns: ${Math.ceil(count / rows)}` }, state.stocks.map((_, index) => tile(state, index)));
}

/** @param {State} state @param {number} index */
function tile(state, index) {
  const { id, name, sector, price, fair, dividend, suspended, ruined, change, way, to_black: toBlack, sudden_death: suddenDeath } = quote(state, index);
  const warning = ruined ? t("kabu.page.bankrupt") : toBlack && toBlack <= NEAR_STEPS ? t("kabu.big.near_black", { steps: toBlack })
    : suddenDeath ? t("kabu.page.sudden_death") : suspended && t("kabu.page.suspended");
  return h(`div.quote.${sector}`, {},
    h(`i.flash.${way}`, { "data-key": price }),
    h("div.company", {}, picture(state, `stock.${id}`), line("", name)),
    h("div.price", {}, line("", amount(yen(price))), change !== 0 && line(`change.${way}`, arrow(change))),
    chart(state.big.game.histories[index]),
    line("facts", h("b", {}, t(`kabu.sector.${sector}`)), " ", h("span.fair", {}, t("kabu.page.fair", { yen: yen(fair) })), " ",
      warning ? h(ruined ? "b.ruined" : "b.warn", {}, warning) : dividend > 0 && t("kabu.page.dividend", { yen: yen(dividend) })));
}

/** The price, in the colour of its last move, over its dashed fair price. It starts afresh after a bankruptcy. @param {import("../types.js").History} history */
function chart({ price, fair, bankruptcies }) {
  const from = Math.max(0, price.length - CHART_TURNS, ...bankruptcies.map((point) => Math.min(point, price.length - 1)));
  const all = [...price.slice(from), ...fair.slice(from)], low = Math.min(...all), high = Math.max(...all);
  const y = (/** @type {number} */ value) => 50 - (80 * (value - (low + high) / 2)) / Math.max(high - low, LEAST_SPAN * high);
  /** @param {number[]} values */
  const points = (values) => (values.length - from > 1 ? values.slice(from) : [values[from], values[from]])
    .map((value, point, shown) => `${(100 * point) / (shown.length - 1)},${y(value)}`).join(" ");
  const moves = price.slice(from).map((value, point, shown) => value - (shown[point - 1] ?? value)).filter(Boolean);
  return h(`div.graph.${wayOf(moves.pop() ?? 0)}`, {},
    h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("path", { d: `M0,100 ${points(price)} 100,100z` }), h("polyline.fair", { points: points(fair) }), h("polyline", { points: points(price) })),
    h("i", { style: `top: ${y(price[price.length - 1])}%` }));
}

/** The turn's roll and cards stay on top, and its trades follow in brief. @param {State} state */
export function news({ feed, big }) {
  const isTrade = (/** @type {import("/types.js").Told} */ line) => line.seat != null && !line.moment && !line.opens;
  const asides = big.news.slice(0, 1).filter(({ aside }) => aside), lines = feed.filter(({ aside }) => !aside);
  const market = lines.filter((line) => !isTrade(line)).map((line) => ({ ...line, effects: [] }));
  return [...asides, ...market.reverse(), ...lines.filter(isTrade).reverse().map((line) => ({ ...line, routine: true }))];
}

/** How each stock has done since it was listed. It holds them twice over, so that it can run for ever. @param {State} state */
export function ticker(state) {
  const count = state.stocks.length, length = count * Math.ceil(TICKER_LEAST / count);
  return h("div.tape", { style: `--quotes: ${length}` }, Array.from({ length: 2 * length }, (_, index) => {
    const { name, price, listed } = quote(state, index % count), percent = Math.round((100 * (price - listed)) / listed);
    return h("span", {}, name, " ", h(`b.${wayOf(percent)}`, {}, `${yen(price)} ${arrow(percent)}%`));
  }));
}

/** @param {State} state @param {number} seat */
export function figures(state, seat) {
  const { account } = state.view.players[seat];
  if (!account) return h("div.veiled", {}, h("b", {}, "¥ ? ? ?"), line("", t("kabu.page.hidden")));
  return [
    line("worth", amount(yen(account.worth)), " ", h("small", {}, t("kabu.page.worth"))),
    line("cash", amount(yen(account.cash)), " ", h("small", {}, t("kabu.page.cash"))),
    box("portfolio", h("div", {}, state.view.stocks.map(({ id }) => account.holdings[id] &&
      h("span", { "data-key": id }, picture(state, `stock.${id}`), h("b", {}, account.holdings[id].shares))))),
  ];
}

/** The card, with each price that it moved and each stock that it ruined. @param {State} state @param {import("/types.js").Moment} moment */
export function moment(state, { told, extra }) {
  if (!extra) return null;
  const { swings, bankrupt, losses, notes } = /** @type {import("../types.js").Strike} */ (extra);
  const nameOf = (/** @type {string} */ id) => state.stocks[state.view.stocks.findIndex((stock) => stock.id === id)].name;
  const moved = swings.length > 0 && h("div.swings", {}, swings.map(({ stock, before, after }, index) =>
    h(`div.${wayOf(after - before)}`, { style: `--index: ${index}` }, picture(state, `stock.${stock}`),
      h("div", {}, line("", nameOf(stock)), line("", h("b", {}, `${yen(after)} ${arrow(after - before)}`))))));
  const pictures = [...new Set([...told.pictures ?? [], ...bankrupt.slice(0, 2).map((id) => `stock.${id}`)])];
  const art = bankrupt.length > 0 ? h("div.ruin", {}, fan(state, pictures), h("b.stamp", {}, t("kabu.big.bankrupt")))
    : pictures.length === 0 && h("div.payday", {}, picture(state, "icon.coin.ffd057"));
  const lost = losses.map(([seat, gain]) => ({ seat, gain, text: t("kabu.big.lost", { yen: yen(gain) }) }));
  return plainMoment(state, { ...told, details: [...told.details ?? [], ...notes], effects: [...told.effects ?? [], ...lost] }, art, moved);
}
