// Kabu Game on the phone: holdings and the market.
import { figure, h, picture, player, preload, ranking, t, unbroken, yen } from "/parts.js";
import { forcedSale, lastTrade, order, passing } from "./trade.js";

/** @typedef {import("./types.js").State} KabuState */
/** @typedef {import("./trade.js").Phone} Phone */

const NEAR_STEPS = 3;

/** @param {number} amount */
const signed = (amount) => (amount < 0 ? "" : "+") + yen(amount);

/** Which stocks are listed as holdings. It stands while the player trades, so that no row moves from under a finger. */
let listed = { key: "", held: /** @type {string[]} */ ([]) };

/** @param {KabuState} state @param {Phone} phone @returns {import("/page.js").Screen} */
export function screen(state, phone) {
  const { view, seat, own, turn } = state;
  preload(state, view.stocks.flatMap(({ id }) => [`stock.${id}`, `stock.${id}.small`]));
  const holdings = own?.account.holdings ?? Object.create(null);
  const awaited = seat !== null && view.prompt.seats.includes(seat);
  const trades = awaited && view.prompt.kind === "trade";
  const gain = turn?.gain ?? 0;
  const over = view.prompt.kind === "over";
  const key = `${seat} ${state.prompt}`;
  if (!trades || listed.key !== key) listed = { key, held: Object.keys(holdings) };
  /** @param {string} title @param {boolean} held */
  const list = (title, held) => {
    const rows = view.stocks.flatMap(({ id }, index) =>
      listed.held.includes(id) === held ? stockRow(state, index, holdings[id], trades && phone) : []);
    return rows.length > 0 && [h("div.row", {}, h("h2.grow", {}, title), h("small", {}, t("kabu.page.columns"))), rows];
  };
  // The keys for entering a card cover the feed, and so what the tile before it did.
  const ruined = state.entry && state.due === "event" ? state.stocks.filter((_, index) => turn?.relisted[view.stocks[index].id] === 0) : [];
  const common = {
    where: ruined.length ? t("kabu.page.ruined", { stocks: ruined.map(({ name }) => name).join(t("page.comma")) }) : t("kabu.page.where", { year: view.year, left: state.finish - view.position }),
    figures: own && [figure(t("kabu.page.cash"), yen(own.account.cash)),
      figure([t("kabu.page.worth"), gain !== 0 &&
        h(gain > 0 ? "b.gain" : "b.loss", {}, unbroken(t("kabu.page.gain", { yen: signed(gain) })))], yen(own.account.worth))],
    mode: state.resting,
    brief: state.pass_ended && !phone.draft.stock && h("small.gold", {}, state.pass_ended),
    byTurn: true,
    steady: trades,
    ranking: over && results(state),
    main: [
      !over && h("small", {}, t(view.to_settlement === 1 ? "kabu.page.settlement_next" : "kabu.page.settlement_in", { squares: view.to_settlement })),
      list(t("kabu.page.holdings"), true),
      list(t("kabu.page.market"), false),
      !over && others(state),
    ],
  };
  if (seat === null || !own || over) return common;
  if (trades && phone.draft.stock) return { ...common, ask: t("kabu.page.how_many"), controls: order(state, seat, own, phone, phone.draft.stock) };
  if (own.sale_target !== null) {
    return { ...common, ask: t("kabu.page.sale", { target: yen(own.sale_target) }), ...forcedSale(state, seat, own, phone) };
  }
  const prompt = trades ? { ask: t("kabu.page.trade") } : state.resting && { wait: t("kabu.page.resting") };
  return { ...common, ...prompt, raised: true, controls: [trades && lastTrade(state, seat, own, phone), passing(state, seat, trades, phone)] };
}

/** @param {KabuState} state */
export const news = (state) => [state.turn, state.due];

export const standing = yen;

/** @param {KabuState} state @param {import("./types.js").Charts | null} sent @param {import("/page.js").Chart} chart */
export const charts = (state, sent, chart) => [
  h("h2", {}, h("span.down", {}, `● ${t("kabu.page.charts.price")} `), h("span.warn", {}, `▶ ${t("kabu.page.charts.fair")} `), `✕ ${t("kabu.page.charts.bankrupt")}`, h("small", {}, t("kabu.page.charts.turns"))),
  sent?.prices.slice(0, state.stocks.length).map(({ price, fair }, index) => {
    const { name, sector } = state.stocks[index];
    const lines = [{ values: fair, style: "warn", shape: "▶" }, { values: price, style: "down", shape: "●" }];
    return h(`div.stock.${sector}`, {},
      h("div.row", {}, picture(state, `stock.${state.view.stocks[index].id}`), h("b.grow", {}, name), h("small", {}, t(`kabu.sector.${sector}`))),
      chart(lines, 70, yen, t("kabu.page.history", { prices: price.slice(-4).map(yen).join(" ") }), sent.bankruptcies[index]));
  }),
];

/** @param {KabuState} state */
const results = (state) => ranking(state, state.view.players.map(({ place, account }) => {
  const { cash = 0, worth = 0 } = account ?? {};
  return { place: place ?? 0, total: yen(worth), detail: t("kabu.page.result", { cash: yen(cash), shares: yen(worth - cash) }) };
}));

/**
 * @param {KabuState} state @param {number} index
 * @param {import("./types.js").HoldingView | undefined} holding @param {Phone | false} phone when it can be traded
 */
function stockRow(state, index, holding, phone) {
  const stock = state.view.stocks[index];
  const { name, sector, listed: listing } = state.stocks[index];
  /** @param {"to_black" | "to_orange"} zone */
  const near = (zone) => {
    const steps = stock[zone] ?? 0;
    const text = t(`kabu.page.${zone}`, { steps: t(steps === 1 ? "kabu.page.step" : "kabu.page.steps", { steps }) });
    return steps > 0 && h(steps <= NEAR_STEPS ? "span.warn" : "span", {}, text);
  };
  const dividend = holding ? t("kabu.page.next_dividend", { yen: yen(holding.dividend) }) : t("kabu.page.dividend", { yen: yen(stock.dividend) });
  const relisted = state.turn?.relisted[stock.id];
  const change = stock.price - (relisted === 0 ? listing : stock.history[stock.history.length - 1] ?? stock.price);
  const onclick = () => {
    // Safari leaves the focus in the field, where the next digits would be added to the 1.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (phone) phone.edit({ stock: stock.id, shares: 1 });
  };
  const props = { "data-subject": `stock.${stock.id}`, ...(phone && { type: "button", onclick }) };
  return h(`${phone ? "button" : "div"}.stock.${sector}.${phone && phone.draft.stock === stock.id ? "chosen" : ""}`, props,
    h("span.row", {}, picture(state, `stock.${stock.id}`), h("b.grow", {}, name), sparkline([...stock.history, stock.price], relisted, listing),
      h("span.fixed.right", {}, h("b", {}, yen(stock.price)), relisted === 0 ? h("small.bust", {}, t("kabu.page.bankrupt")) : arrow(change))),
    holding && h("small", {}, h("span", {}, t("kabu.page.held", { shares: holding.shares, price: yen(stock.price), value: yen(holding.value) })), cost(holding)),
    h("small", {},
      h("span", {}, t(`kabu.sector.${sector}`)),
      relisted === 0 && h("span", {}, t(change ? "kabu.page.relisted_moved" : "kabu.page.relisted", { yen: yen(listing), change: signed(change) })),
      h("span", {}, t("kabu.page.fair", { yen: yen(stock.fair) })),
      stock.suspended ? h("span.warn", {}, t("kabu.page.suspended")) : stock.dividend > 0 && h("span", {}, dividend),
      near("to_black"), near("to_orange"),
      stock.sudden_death && h("span.bad", {}, t("kabu.page.sudden_death"))));
}

/** What a holding cost, and what it has made. @param {import("./types.js").HoldingView} holding */
function cost({ shares, cost: paid, value, free }) {
  if (free === shares) return h("span", {}, t("kabu.page.all_free"));
  return [h("span", {}, t(free ? "kabu.page.cost_free" : "kabu.page.cost", { yen: yen(paid), free })),
    value !== paid && h(value > paid ? "span.gain" : "span.loss", {}, t(value > paid ? "kabu.page.profit" : "kabu.page.loss", { yen: yen(Math.abs(value - paid)) }))];
}

/** As in Japan, red is up and blue is down. @param {number} change */
function arrow(change) {
  const way = change > 0 ? "up" : "down";
  return change !== 0 && h(`small.${way}`, {}, t(`kabu.page.${way}`, { amount: Math.abs(change).toLocaleString("en") }));
}

/** After a bankruptcy the line starts afresh, from a cross. @param {number[]} recent @param {number | undefined} relisted rolls ago @param {number} listing */
function sparkline(recent, relisted, listing) {
  const prices = relisted === undefined ? recent : [listing, ...recent.slice(-relisted - 1)];
  const low = Math.min(...prices), span = Math.max(...prices) - low;
  const line = prices.length > 1 ? prices : [low, low];
  const y = (/** @type {number} */ price) => span ? 18 - (14 * (price - low)) / span : 11;
  const points = line.map((price, x) => `${(52 * x) / (line.length - 1)},${y(price)}`);
  const label = t("kabu.page.history", { prices: prices.slice(-4).map(yen).join(t("page.comma")) });
  return h("svg.sparkline", { viewBox: "0 0 52 22", role: "img", "aria-label": label }, h("polyline", { points: points.join(" ") }),
    relisted !== undefined && h("text.cross", { y: y(line[0]) + 5 }, "✕"));
}

/** @param {KabuState} state */
const others = (state) => [
  h("h2", {}, t("kabu.page.players")),
  state.view.players.map(({ account }, seat) => seat !== state.seat && h("div.panel.row", {},
    h("div.grow", {}, player(state, seat), account && h("small", {}, state.view.stocks.flatMap(({ id }, index) =>
      account.holdings[id] ? [`${state.stocks[index].name} ${account.holdings[id].shares}`] : []).join(t("page.comma")))),
    account
      ? h("div.fixed.right", {}, h("b", {}, yen(account.cash)), h("small", {}, `${t("kabu.page.worth")} ${yen(account.worth)}`))
      : h("small.fixed", {}, t("kabu.page.hidden")))),
];
