// Eco Crazy on the phone.
import { act, button, figure, h, picture, player, ranking, stepper, t, unbroken } from "/parts.js";

/** @typedef {import("./types.js").State} EcoState */
/** @typedef {import("/page.js").Phone<{amount: import("/page.js").Typed, card: number}>} Phone */
/** @typedef {import("./types.js").Bidder} Bidder */
/** @typedef {import("/dom.js").Child} Child */

/** @param {EcoState} state @param {Phone} phone @returns {import("/page.js").Screen} */
export function screen(state, phone) {
  const { view, seat } = state;
  const me = seat === null ? null : view.players[seat];
  const common = {
    where: t("eco.page.round", { round: view.round, rounds: view.rounds }),
    figures: me && [figure(t("eco.page.money"), me.money), figure(t("eco.page.ep"), me.ep, "good"),
      figure(t("eco.page.bad"), me.bad, me.bad ? "bad" : ""), figure(t("eco.page.points"), minus(me.score))],
    main: [cards(state), everyone(state), bases(state)],
  };
  if (view.prompt.kind === "over") return { ...common, ranking: results(state), main: bases(state) };
  if (view.prompt.kind === "roll") return { ...common, roll: t("eco.page.roll"), wait: t("eco.page.rolling", { name: state.seats[view.start].name }) };
  const brief = view.prompt.kind === "bid" ? stakes(state) : revealed(state);
  if (seat === null || !me) return { ...common, brief };
  if (view.prompt.kind === "bid") return { ...common, brief, ...bid(me, seat, state.own?.bid ?? null, phone) };
  const rank = me.bidder.rank ? t("eco.page.your_rank", placing(me.bidder)) : undefined;
  if (!state.choices.length) return { ...common, brief, rank };
  return { ...common, brief, rank, raised: true, ask: t(`eco.page.${view.prompt.kind}`), controls: choices(state, phone) };
}

/** @param {EcoState} state */
export const news = (state) => [state.view.round, state.due];

/** @param {number} score */
const minus = (score) => String(score).replace("-", "−");

export const standing = minus;

/** @param {EcoState} state */
const results = (state) => [
  ranking(state, state.view.players.map(({ place, score, money }, seat) =>
    ({ place, total: t("eco.page.score", { score: minus(score) }), detail: t("eco.page.result", { made_of: state.made_of[seat], money }) }))),
  h("small", {}, state.counting),
];

/** @param {EcoState} state @param {number} card */
const cardPicture = (state, card, form = ".small") => picture(state, `card.${card}${form}`, form ? "" : "full", t("eco.page.card", { card }));

/** @param {EcoState} state */
function cards(state) {
  const { offer, fund } = state.view;
  return offer.length + fund.length > 0 && h("div.cards", { "data-subject": "prizes" },
    offer.length > 0 && [h("h2", {}, t("eco.page.offer")), h("div.row", {}, offer.map((card) => cardPicture(state, card, "")))],
    fund.length > 0 && [h("h2", {}, t("eco.page.fund")), h("div.fund", {}, state.fund.map(({ name, effect }, index) =>
      h("div.row", {}, picture(state, `bond.${fund[index]}.small`), h("p", {}, h("b", {}, name), " ", h("small", {}, effect)))))]);
}

/** What a bid is for, and what it is up against. @param {EcoState} state */
function stakes(state) {
  const { offer, virtual } = state.view;
  return h("div.row.brief", {}, offer.map((card) => cardPicture(state, card)),
    virtual ? h("b.gold", {}, t("eco.page.virtual_bids", { amount: virtual.bid ?? 0 })) : h("small", {}, t("eco.page.stakes")));
}

const virtualName = (name = t("eco.page.virtual")) => h("div.name", {}, `○ ${name}`);

/** Everyone's bid, the first place first. @param {EcoState} state */
function revealed(state) {
  const { players, virtual } = state.view;
  const bidders = players.map(({ bidder }, seat) => ({ ...bidder, name: /** @type {Child} */ (player(state, seat)) }));
  if (virtual) bidders.push({ ...virtual, name: virtualName(t("eco.page.virtual_short")) });
  return bidders[0].rank && h("div.row.even.bids", {}, bidders.sort((a, b) => Number(a.rank) - Number(b.rank)).map(({ name, rank, bid }) =>
    h("div", {}, name, t(`page.results.place${rank}`), " ", h("b", {}, bid))));
}

/** @param {Bidder} bidder */
const placing = ({ rank, bid }) => ({ place: t(`page.results.place${rank}`), amount: bid ?? 0 });

/** @param {Bidder} bidder */
function auction(bidder) {
  if (bidder.rank) return t("eco.page.ranked", placing(bidder));
  return bidder.bid !== null ? t("eco.page.bids", { amount: bidder.bid }) : bidder.has_bid ? t("eco.page.has_bid") : "";
}

/** One line each, so that five fit above the bid pad. @param {EcoState} state */
function everyone(state) {
  const { players, virtual } = state.view;
  /** @param {Child} name @param {Bidder} bidder @param {Child} cells */
  const line = (name, bidder, cells) =>
    ({ tie: bidder.tie, row: h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, h("small.gold", {}, auction(bidder))), cells) });
  const lines = players.map(({ bidder, money, ep, bad }, seat) =>
    line(player(state, seat), bidder, [h("td", {}, money), h("td.good", {}, ep), h(bad ? "td.bad" : "td", {}, bad)]));
  if (virtual) lines.push(line(virtualName(), virtual, null));
  return h("table.panel.everyone", {},
    h("tr", {}, ["tie_order", "bid", "money", "ep", "bad"].map((name) => h("th", { scope: "col" }, t(`eco.page.${name}`)))),
    lines.sort((a, b) => a.tie - b.tie).map(({ row }) => row));
}

/** @param {EcoState} state */
const bases = (state) => [
  state.seat !== null && h("div.stack", { "data-subject": "bases" }, h("h2", {}, t("eco.page.your_bases")),
    h("div.row.even", {}, Object.entries(state.view.players[state.seat].bases).map(([base, stack]) =>
      h(stack.length ? "div.panel.row.base" : "div.panel.row.base.empty", {},
        stack.length ? cardPicture(state, stack[0]) : picture(state, `base.${base}.${state.seats[state.seat ?? 0].mark}.small`),
        h("div", {}, h("small", {}, t("eco.page.base", { base })), h("b.small", {}, stack.length ? `×${stack.length}` : t("eco.page.income", { base }))))))),
  state.view.players.map((each, seat) => seat !== state.seat && h("div.panel", {}, player(state, seat), h("small", {},
    Object.entries(each.bases).map(([base, stack]) => `${t("eco.page.base", { base })}: ${stack.join(" ") || "–"}`).join(" · ")))),
];

/**
 * No amount is chosen for the player, and a sealed one is put away from the neighbours' eyes.
 * A bid that is waiting for the link counts as the sealed one, so a change replaces it.
 * @param {import("./types.js").PlayerView} me @param {number} seat @param {number | null} held @param {Phone} phone
 */
function bid({ money, bidder }, seat, held, phone) {
  const waiting = phone.waiting()?.action?.amount;
  const sealed = typeof waiting === "number" ? waiting : held;
  if (sealed === null && bidder.has_bid) return { wait: t("eco.page.elsewhere") };
  const changing = phone.draft.amount !== undefined && phone.draft.amount !== sealed;
  const prompt = waiting !== undefined ? { wait: t("eco.page.unsent"), showsWaiting: true }
    : sealed === null ? { ask: t("eco.page.choose_bid") }
      : { wait: changing ? t("eco.page.unchanged", { amount: sealed }) : t("eco.page.sealed") };
  /** @param {import("/page.js").Typed | undefined} amount */
  const set = (amount) => phone.edit({ amount });
  if (prompt.wait && phone.draft.amount === undefined) {
    return { ...prompt, raised: true, controls: h("div.row", {}, button(t("eco.page.see_bid"), () => set(sealed), "", "grow"), phone.cancelKey()) };
  }
  const amount = phone.draft.amount ?? null;
  let key;
  if (amount === null) key = button(t("eco.page.no_amount"), false);
  else if (typeof amount === "string") key = button(t("page.whole_number"), false, "", "wrong");
  else if (amount > money) key = button(t("eco.page.too_much", { money }), false, "", "wrong");
  else if (amount === sealed) key = button(t("eco.page.hide_bid"), () => set(undefined), "", "closes");
  else {
    const seal = () => {
      set(undefined);
      phone.order(act({ type: "bid", seat, amount }), t("eco.page.amount"));
    };
    key = button(t(prompt.wait ? "eco.page.change" : "eco.page.seal", { amount }), seal, t("eco.page.leaves", { money: money - amount }), "primary.sends");
  }
  const slider = h("input", { type: "range", min: 0, max: money, value: Number(amount) || 0, "aria-label": t("eco.page.amount"),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => set(Number(target.value)) });
  /** Enter presses the key, so it too does nothing while the keys rest. @param {Event & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (event.target.querySelector(".even > button"))?.click();
  };
  return {
    ...prompt,
    controls: h("form.stack", { onsubmit, novalidate: true },
      prompt.wait && amount !== sealed && button(t("eco.page.hide_bid"), () => set(undefined), "", "small.closes"),
      h("div.row", {}, button("0", () => set(0), "", "fixed"), h("div.grow", {}, stepper(t("eco.page.amount"), amount, money, set))),
      h("div.row.even", {}, slider, key)),
  };
}

/** @param {EcoState} state @param {Phone} phone */
function choices(state, phone) {
  /** @param {string} type @param {number} [card] */
  const keys = (type, card) => state.choices.flatMap(({ action, title, detail }) =>
    action.type !== type || (action.type === "place" && action.card !== card) ? [] : button(
      [action.type === "bond" && picture(state, `bond.${action.card}.small`), title.split(/ · |\u3000/).map((line) => h("div", {}, unbroken(line), " "))], () => phone.order(act(action), title), detail, "sends"));
  if (state.view.prompt.kind === "act") {
    const promote = state.no_promotion ? button(t("eco.page.promote"), false, state.no_promotion) : keys("promote");
    const closed = state.too_dear.map(({ title, detail }) => button(title, false, detail));
    const bonds = [...keys("bond"), ...closed];
    return [h(bonds.length > 4 ? "div.keys.many" : "div.row.even.keys", {}, bonds), h("div.row.even.keys", {}, promote, keys("pass"))];
  }
  const cards = [...new Set(state.choices.flatMap(({ action }) => action.type === "place" ? action.card : []))];
  const card = phone.draft.card ?? cards[0];
  return [
    h("div.row.even", {}, cards.map((each) =>
      h(`button.row.${each === card ? "chosen" : ""}`, { type: "button", "aria-pressed": String(each === card), onclick: () => phone.edit({ card: each }) },
        picture(state, `card.${each}.small`), h(cards.length > 2 ? "span.unseen" : "span", {}, t("eco.page.card", { card: each })),
        each === card && h("span", { "aria-hidden": "true" }, "✓")))),
    h("div.row.even.keys", {}, keys("place", card)),
  ];
}
