// Eco Crazy on the phone.
import { h } from "./dom.js";
import { button, figure, player, ranking, stepper, t } from "./parts.js";

/** @typedef {import("./types.js").EcoState} EcoState */
/** @typedef {import("./types.js").Phone} Phone */

/** @param {EcoState} state @param {Phone} phone @returns {import("./types.js").Screen} */
export function eco(state, phone) {
  const { view, seat } = state;
  const where = t("e.round", { round: view.round, rounds: view.rounds });
  if (view.prompt.kind === "over") {
    const results = view.players.map(({ place, score, ep, bad }) =>
      ({ place, total: t("results.score", { score }), detail: t("results.eco", { ep, bad }) }));
    return { where, ranking: ranking(state, results), main: seat !== null && own(view.players[seat]) };
  }
  const main = [seat !== null && own(view.players[seat]), cards(state), everyone(state)];
  if (seat !== null && view.prompt.kind === "bid") return { where, main, ...bid(view.players[seat].money, seat, state.own?.bid ?? null, phone) };
  if (!state.choices.length) return { where, main };
  return { where, main, ask: t(`e.${view.prompt.kind}`), controls: choices(state, phone) };
}

/** @param {import("./types.js").EcoPlayer} me */
const own = (me) => [
  h("div.panel.row.even", {},
    figure(t("e.money"), me.money), figure(t("e.ep"), me.ep, "good"), figure(t("e.bad"), me.bad, me.bad ? "bad" : "")),
  h("div.row.even", {}, Object.entries(me.bases).map(([base, stack]) => stack.length
    ? h("div.card", {}, h("b", {}, stack[0]), stack.length > 1 && ` ×${stack.length}`, h("small", {}, t("e.base", { base })))
    : h("div.empty", {}, h("b", {}, `+${base}`), h("small", {}, t("e.income"))))),
];

/** @param {EcoState} state */
const cards = ({ view, fund }) => [
  view.offer.length > 0 && h("div.row", {}, h("h2.grow", {}, t("e.offer")),
    view.offer.map((card) => h("div.card.even.fixed", {}, h("b", {}, card)))),
  fund.length > 0 && [h("h2", {}, t("e.fund")),
    h("div.row.even", {}, fund.map(({ name, effect }) => h("div.bond", {}, h("b", {}, name), h("small", {}, effect))))],
];

/** @param {import("./types.js").Bidder} bidder */
function auction({ rank, bid, has_bid }) {
  if (rank) return t("e.ranked", { place: t(`results.place${rank}`), amount: bid ?? 0 });
  return bid !== null ? t("e.bids", { amount: bid }) : has_bid ? t("e.has_bid") : "";
}

/** @param {EcoState} state */
function everyone(state) {
  const { players, virtual } = state.view;
  const rows = players.map((each, seat) => {
    const stacks = Object.entries(each.bases).map(([base, stack]) => `${t("e.base", { base })}: ${stack.join(" ") || "–"}`);
    return {
      tie: each.bidder.tie,
      row: [
        h("tr", {}, h("th", { scope: "row" }, player(state, seat), h("small.gold", {}, auction(each.bidder))),
          h("td", {}, each.money), h("td.good", {}, each.ep), h(each.bad ? "td.bad" : "td", {}, each.bad)),
        seat !== state.seat && h("tr", {}, h("th", { colspan: 4 }, stacks.join(" · "))),
      ],
    };
  });
  if (virtual) {
    const name = h("th", { scope: "row" }, h("div.name", {}, `○ ${t("e.virtual")}`), h("small.gold", {}, auction(virtual)));
    rows.push({ tie: virtual.tie, row: [h("tr", {}, name)] });
  }
  return [h("h2", {}, t("e.everyone")), h("table.panel", {},
    h("tr", {}, ["player", "money", "ep", "bad"].map((name) => h("th", { scope: "col" }, t(`e.${name}`)))),
    rows.sort((a, b) => a.tie - b.tie).map(({ row }) => row))];
}

/**
 * No amount is chosen for the player, and a sealed one is put away from the neighbours' eyes.
 * @param {number} money @param {number} seat @param {number | null} sealed @param {Phone} phone
 */
function bid(money, seat, sealed, phone) {
  const prompt = sealed === null ? { ask: t("e.choose_bid") } : { wait: t("e.sealed") };
  /** @param {number | null | undefined} amount */
  const set = (amount) => phone.edit({ amount });
  if (sealed !== null && phone.draft.amount === undefined) return { ...prompt, controls: button(t("e.see_bid"), () => set(sealed)) };
  const amount = phone.draft.amount ?? null;
  let key;
  if (amount === null) key = button(t("e.no_amount"), false);
  else if (amount === sealed) key = button(t("e.hide_bid"), () => set(undefined));
  else {
    key = button(t(sealed === null ? "e.seal" : "e.change", { amount }), () => phone.act({ type: "bid", seat, amount }),
      t("e.leaves", { money: money - amount }), "primary");
  }
  const slider = h("input", { type: "range", min: 0, max: money, value: amount ?? 0, "aria-label": t("e.amount"),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => set(Number(target.value)) });
  return {
    ...prompt,
    controls: [
      h("div.row", {}, button("0", () => set(0), "", "fixed"), h("div.grow", {}, stepper(t("e.amount"), amount, money, set))),
      h("div.row.even", {}, slider, key),
    ],
  };
}

/** @param {EcoState} state @param {Phone} phone */
function choices(state, phone) {
  /** @param {(choice: EcoState["choices"][0]) => boolean} wanted */
  const keys = (wanted) => state.choices.filter(wanted).map(({ action, title, detail }) =>
    button(title, () => phone.act(action), detail, action.type === "bond" ? "bond" : action.type === "promote" ? "card" : ""));
  if (state.view.prompt.kind === "act") {
    return [keys(({ action }) => action.type === "bond"), h("div.row.even", {}, keys(({ action }) => action.type !== "bond"))];
  }
  const cards = [...new Set(state.choices.map(({ action }) => Number(action.card)))];
  const card = phone.draft.card ?? cards[0];
  return [
    h("div.row.even", {}, cards.map((each) =>
      h(`button.card.${each === card ? "chosen" : ""}`,
        { type: "button", "aria-pressed": String(each === card), onclick: () => phone.edit({ card: each }) }, t("e.card", { card: each })))),
    keys(({ action }) => action.card === card),
  ];
}
