// Kabu Game on the phone: holdings and the market.
import { h } from "./dom.js";
import { figure, player, ranking, sendButton, t, yen } from "./parts.js";
import { forcedSale, trading } from "./trade.js";

/** @typedef {import("./types.js").KabuState} KabuState */
/** @typedef {import("./types.js").Phone} Phone */

const NEAR_STEPS = 3;

/** Which stocks are listed as holdings. It stands while the player trades, so that no row moves from under a finger. */
let listed = { key: "", held: /** @type {string[]} */ ([]) };

/** @param {KabuState} state @param {Phone} phone @returns {import("./types.js").Screen} */
export function kabu(state, phone) {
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
  const screen = {
    where: t("k.where", { year: view.year, position: view.position, finish: state.finish }),
    figures: own && [figure(t("k.cash"), yen(own.account.cash)), figure(t("k.worth"), yen(own.account.worth))],
    ranking: over && results(state),
    main: [
      turn && h("div.panel.story", {}, h("small", {}, turn.roll),
        turn.story.map(({ title, text }) => h("p", {}, h("b", {}, title), h("small", {}, text)))),
      list(t("k.holdings"), true),
      list(t("k.market"), false),
      !over && others(state),
    ],
  };
  if (seat === null || !own || over) return screen;
  if (state.resting) return { ...screen, wait: t("k.resting"), controls: sendButton(phone, t("k.wake"), { type: "rest", resting: false }) };
  if (trades) return { ...screen, ask: t(phone.draft.stock ? "k.how_many" : "k.trade"), controls: trading(state, seat, own, phone) };
  if (own.sale_target !== null) {
    return { ...screen, ask: t("k.sale", { target: yen(own.sale_target) }), controls: forcedSale(state, seat, own, phone) };
  }
  return { ...screen, controls: !awaited && sendButton(phone, t("k.rest"), { type: "rest", resting: true }, "", "small") };
}

/** @param {KabuState} state */
const results = (state) => ranking(state, state.view.players.map(({ place, account }) => {
  const { cash = 0, worth = 0 } = account ?? {};
  return { place: place ?? 0, total: yen(worth), detail: t("results.kabu", { cash: yen(cash), shares: yen(worth - cash) }) };
}));

/**
 * @param {KabuState} state @param {number} index
 * @param {import("./types.js").Holding | undefined} holding @param {Phone | false} phone when it can be traded
 */
function stockRow(state, index, holding, phone) {
  const stock = state.view.stocks[index];
  const { name, sector } = state.stocks[index];
  /** @param {"to_black" | "to_orange"} zone */
  const near = (zone) => {
    const steps = stock[zone] ?? 0;
    const text = t(`k.${zone}`, { steps: t(steps === 1 ? "k.step" : "k.steps", { steps }) });
    return steps > 0 && h(steps <= NEAR_STEPS ? "span.warn" : "span", {}, text);
  };
  const dividend = holding ? t("k.next_dividend", { yen: yen(holding.dividend) }) : t("k.dividend", { yen: yen(stock.dividend) });
  const change = holding ? holding.value - holding.cost : stock.price - (stock.history.at(-1) ?? stock.price);
  const props = phone ? { type: "button", onclick: () => phone.edit({ stock: stock.id, shares: 1 }) } : {};
  return h(`${phone ? "button" : "div"}.stock.${sector}.${phone && phone.draft.stock === stock.id ? "chosen" : ""}`, props,
    h("span.row", {}, h("b.grow", {}, name), sparkline([...stock.history, stock.price]),
      h("span.fixed.right", {}, h("b", {}, yen(holding ? holding.value : stock.price)), arrow(change))),
    h("small", {},
      h("span", {}, t(`kabu.sector.${sector}`)),
      holding && h("span", {}, t("k.held", { shares: holding.shares, price: yen(stock.price), cost: yen(holding.cost) })),
      h("span", {}, t("k.fair", { yen: yen(stock.fair) })),
      stock.suspended ? h("span.warn", {}, t("k.suspended")) : stock.dividend > 0 && h("span", {}, dividend),
      near("to_black"), near("to_orange"),
      stock.sudden_death && h("span.bad", {}, t("k.sudden_death"))));
}

/** As in Japan, red is up and blue is down. @param {number} change */
function arrow(change) {
  const way = change > 0 ? "up" : "down";
  return change !== 0 && h(`small.${way}`, {}, t(`k.${way}`, { amount: Math.abs(change).toLocaleString("en") }));
}

/** @param {number[]} prices */
function sparkline(prices) {
  const low = Math.min(...prices), span = Math.max(...prices) - low;
  const line = prices.length > 1 ? prices : [low, low];
  const points = line.map((price, x) => `${(52 * x) / (line.length - 1)},${span ? 18 - (14 * (price - low)) / span : 11}`);
  const label = t("k.history", { prices: prices.slice(-4).map(yen).join(t("comma")) });
  return h("svg", { viewBox: "0 0 52 22", role: "img", "aria-label": label }, h("polyline", { points: points.join(" ") }));
}

/** @param {KabuState} state */
const others = (state) => [
  h("h2", {}, t("k.players")),
  state.view.players.map(({ account }, seat) => seat !== state.seat && h("div.panel.row", {},
    h("div.grow", {}, player(state, seat), account && h("small", {}, state.view.stocks.flatMap(({ id }, index) =>
      account.holdings[id] ? [`${state.stocks[index].name} ${account.holdings[id].shares}`] : []).join(t("comma")))),
    account
      ? h("div.fixed.right", {}, h("b", {}, yen(account.cash)), h("small", {}, `${t("k.worth")} ${yen(account.worth)}`))
      : h("small.fixed", {}, t("k.hidden")))),
];
