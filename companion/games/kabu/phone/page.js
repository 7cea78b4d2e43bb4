// Kabu Game on the phone: holdings and the market.
import { chart } from "/charts.js";
import { figure, h, player, ranking, sendButton, t, yen } from "/parts.js";
import { forcedSale, trading } from "./trade.js";

/** @typedef {import("./types.js").State} KabuState */
/** @typedef {import("./trade.js").Phone} Phone */

const NEAR_STEPS = 3;

/** Which stocks are listed as holdings. It stands while the player trades, so that no row moves from under a finger. */
let listed = { key: "", held: /** @type {string[]} */ ([]) };

/** @param {KabuState} state @param {Phone} phone @returns {import("/page.js").Screen} */
export function screen(state, phone) {
  const { view, seat, own, turn } = state;
  const holdings = own?.account.holdings ?? Object.create(null);
  const awaited = seat !== null && view.prompt.seats.includes(seat);
  const trades = awaited && view.prompt.kind === "trade";
  const over = view.prompt.kind === "over";
  const key = `${seat} ${state.prompt}`;
  if (!trades || listed.key !== key) listed = { key, held: Object.keys(holdings) };
  /** @param {string} title @param {boolean} held */
  const list = (title, held) => {
    const rows = view.stocks.flatMap(({ id }, index) =>
      listed.held.includes(id) === held ? stockRow(state, index, holdings[id], trades && phone) : []);
    return rows.length > 0 && [h("h2", {}, title), rows];
  };
  const common = {
    where: t("kabu.page.where", { year: view.year, position: view.position, finish: state.finish }),
    figures: own && [figure(t("kabu.page.cash"), yen(own.account.cash)), figure(t("kabu.page.worth"), yen(own.account.worth))],
    mode: state.resting,
    ranking: over && results(state),
    main: [
      turn && h("div.panel.story", {}, h("small", {}, turn.roll),
        turn.story.map(({ title, text }) => h("p", {}, h("b", {}, title), h("small", {}, text)))),
      list(t("kabu.page.holdings"), true),
      list(t("kabu.page.market"), false),
      !over && others(state),
    ],
  };
  if (seat === null || !own || over) return common;
  if (state.resting) return { ...common, wait: t("kabu.page.resting"), controls: sendButton(phone, t("kabu.page.wake"), { type: "rest", resting: false }) };
  if (trades) return { ...common, ask: t(phone.draft.stock ? "kabu.page.how_many" : "kabu.page.trade"), controls: trading(state, seat, own, phone) };
  if (own.sale_target !== null) {
    return { ...common, ask: t("kabu.page.sale", { target: yen(own.sale_target) }), controls: forcedSale(state, seat, own, phone) };
  }
  return { ...common, controls: !awaited && sendButton(phone, t("kabu.page.rest"), { type: "rest", resting: true }, "", "small") };
}

/** @param {KabuState} state */
export const news = (state) => state.turn;

export const standing = yen;

/** @param {KabuState} state @param {import("./types.js").Charts | null} sent */
export const charts = (state, sent) => [
  h("h2", {}, h("span.down", {}, `● ${t("kabu.page.charts.price")} `), h("span.warn", {}, `▶ ${t("kabu.page.charts.fair")}`)),
  sent?.prices.slice(0, state.stocks.length).map(({ price, fair }, index) => {
    const { name, sector } = state.stocks[index];
    const lines = [{ values: fair, style: "warn", shape: "▶" }, { values: price, style: "down", shape: "●" }];
    return h(`div.stock.${sector}`, {}, h("b", {}, name), h("small", {}, t(`kabu.sector.${sector}`)),
      chart(lines, 70, yen, t("kabu.page.history", { prices: price.slice(-4).map(yen).join(" ") })));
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
  const { name, sector } = state.stocks[index];
  /** @param {"to_black" | "to_orange"} zone */
  const near = (zone) => {
    const steps = stock[zone] ?? 0;
    const text = t(`kabu.page.${zone}`, { steps: t(steps === 1 ? "kabu.page.step" : "kabu.page.steps", { steps }) });
    return steps > 0 && h(steps <= NEAR_STEPS ? "span.warn" : "span", {}, text);
  };
  const dividend = holding ? t("kabu.page.next_dividend", { yen: yen(holding.dividend) }) : t("kabu.page.dividend", { yen: yen(stock.dividend) });
  const change = holding ? holding.value - holding.cost : stock.price - (stock.history.at(-1) ?? stock.price);
  const props = phone ? { type: "button", onclick: () => phone.edit({ stock: stock.id, shares: 1 }) } : {};
  return h(`${phone ? "button" : "div"}.stock.${sector}.${phone && phone.draft.stock === stock.id ? "chosen" : ""}`, props,
    h("span.row", {}, h("b.grow", {}, name), sparkline([...stock.history, stock.price]),
      h("span.fixed.right", {}, h("b", {}, yen(holding ? holding.value : stock.price)), arrow(change))),
    h("small", {},
      h("span", {}, t(`kabu.sector.${sector}`)),
      holding && h("span", {}, t("kabu.page.held", { shares: holding.shares, price: yen(stock.price), cost: yen(holding.cost) })),
      h("span", {}, t("kabu.page.fair", { yen: yen(stock.fair) })),
      stock.suspended ? h("span.warn", {}, t("kabu.page.suspended")) : stock.dividend > 0 && h("span", {}, dividend),
      near("to_black"), near("to_orange"),
      stock.sudden_death && h("span.bad", {}, t("kabu.page.sudden_death"))));
}

/** As in Japan, red is up and blue is down. @param {number} change */
function arrow(change) {
  const way = change > 0 ? "up" : "down";
  return change !== 0 && h(`small.${way}`, {}, t(`kabu.page.${way}`, { amount: Math.abs(change).toLocaleString("en") }));
}

/** @param {number[]} prices */
function sparkline(prices) {
  const low = Math.min(...prices), span = Math.max(...prices) - low;
  const line = prices.length > 1 ? prices : [low, low];
  const points = line.map((price, x) => `${(52 * x) / (line.length - 1)},${span ? 18 - (14 * (price - low)) / span : 11}`);
  const label = t("kabu.page.history", { prices: prices.slice(-4).map(yen).join(t("page.comma")) });
  return h("svg.sparkline", { viewBox: "0 0 52 22", role: "img", "aria-label": label }, h("polyline", { points: points.join(" ") }));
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
