// The New game form. The table says what each game offers, and how it was last played.
import { toTop } from "./layout.js";
import { button, h, sendButton, t } from "./parts.js";
import { playerRows, seatJoiners } from "./players.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./types.js").GameOffer} GameOffer */
/** @typedef {import("./dom.js").Child} Child */
/** What has been changed for one game. @typedef {{edition?: string, rules: Record<string, boolean>, options: Record<string, unknown>}} Changes */
/**
 * @typedef {object} Form
 * @property {import("./types.js").Setup} [offer]
 * @property {string} [askedFor] what the offer depends on
 * @property {string} [game]
 * @property {import("./players.js").Row[]} [rows]
 * @property {import("./types.js").Joiner[]} joined those whom the rows take account of
 * @property {Map<string, Changes>} changes
 * @property {boolean} [random]
 * @property {boolean} [more]
 */

/** @type {Form | null} */
let form = null;

/** @param {Phone} phone */
export function openSetup(phone) {
  form = { joined: [], changes: new Map() };
  phone.fill({});
  toTop();
  document.querySelector("main")?.focus();
}

export const closeSetup = () => (form = null);

/** An edition may be accepted or removed while the form is open, and that is news.
 * @param {Form} form @param {State | null} state @param {import("./link.js").Link} link @param {() => void} changed */
async function fetchOffer(form, state, link, changed) {
  const wanted = [link.lang, link.status, state?.news[state.news.length - 1]?.number].join();
  if (wanted === form.askedFor) return;
  form.askedFor = wanted;
  form.offer = await link.ask("setup") ?? form.offer;
  changed();
}

/** @param {string} label @param {string} detail @param {boolean} on @param {(() => void) | false} press */
const option = (label, detail, on, press) => h(on ? "button.chosen" : "button", { type: "button", "aria-pressed": String(on), disabled: !press, onclick: press || null },
  on && h("span", { "aria-hidden": "true" }, "✓ "), label, detail && h("small", {}, detail));

/** @param {string} label @param {Child} keys */
const group = (label, keys) => h("div.stack", { role: "group", "aria-label": label }, h("h2", {}, label), keys);

/** @param {import("./types.js").Question} question @param {unknown} chosen @param {(value: string) => void} choose */
export const answers = ({ label, answers }, chosen, choose) =>
  group(label, h("div.row.even", {}, answers.map(({ value, label, detail }) => option(label, detail, value === chosen, () => choose(value)))));

/** @param {State | null} state @param {import("./types.js").Lobby} lobby @param {Phone} phone @param {import("./link.js").Link} link */
export function setupForm(state, lobby, phone, link) {
  if (!form) return null;
  const changed = () => phone.fill({});
  fetchOffer(form, state, link, changed);
  const close = () => {
    closeSetup();
    changed();
  };
  return [
    h("div.row", {}, h("h2.period.grow", {}, t("page.setup.title")), button(t("page.setup.cancel"), close, "", "fixed.closes")),
    form.offer ? fields(form, form.offer, state, lobby, phone) : h("p", {}, t("page.loading")),
  ];
}

/** @param {Form} form @param {import("./types.js").Setup} offer @param {State | null} state @param {import("./types.js").Lobby} lobby @param {Phone} phone */
function fields(form, offer, state, lobby, phone) {
  const game = offer.games.find(({ name }) => name === (form.game ?? offer.last)) ?? offer.games[0];
  const rows = (form.rows ??= offer.players.map((player, seat) => ({ ...player, seat, was: player.name })));
  seatJoiners(rows, form.joined, lobby.joined);
  form.joined = lobby.joined;
  const changes = form.changes.get(game.name) ?? { rules: {}, options: {} };
  form.changes.set(game.name, changes);
  /** @param {object} target @param {object} values */
  const set = (target, values) => () => {
    Object.assign(target, values);
    phone.fill({});
  };
  const chosen = choices(game, rows, changes, lobby.kiosk);
  /** @param {import("./types.js").Question} question */
  const ask = (question) => answers(question, chosen.options[question.field], (value) => set(changes.options, { [question.field]: value })());
  /** @param {import("./types.js").Choice} choice */
  const flip = ({ value: field, label, detail }) => option(label, detail, !!chosen.options[field],
    !(field === "phone_entry" && chosen.needsEntry) && set(changes.options, { [field]: !chosen.options[field] }));
  const [least, most] = game.seats, fits = least <= rows.length && rows.length <= most;
  const leftOut = lobby.joined.filter(({ name }) => !rows.some((row) => row.name === name)).map(({ name }) => name);
  const edition = game.editions.find(({ value }) => value === chosen.edition);
  const players = rows.map(({ name, mark, computer }) => ({ name, mark, computer: game.computers ? computer : null }));
  const rules = Object.fromEntries(chosen.rules.map(({ name, on }) => [name, on]));
  const order = { type: "start", name: game.name, players, random_start: !!form.random, edition: chosen.edition, rules, options: chosen.options };
  return [
    group(t("page.setup.game"), h("div.row.even", {}, offer.games.map(({ name, title }) => option(title, "", name === game.name, set(form, { game: name }))))),
    group(t(form.random ? "page.setup.players" : "page.setup.players_first"), playerRows(rows, game, offer.people, () => phone.fill({}))),
    leftOut.length > 0 && h("p.gold", {}, t("page.setup.left_out", { names: leftOut.join(t("page.comma")) })),
    option(t("page.setup.random"), "", !!form.random, set(form, { random: !form.random })),
    game.questions.slice(0, 1).map(ask),
    game.switches.filter(({ value }) => value === "guided").map(flip),
    h("button", { type: "button", "aria-expanded": String(!!form.more), onclick: set(form, { more: !form.more }) },
      t("page.setup.more"), h("span", { "aria-hidden": "true" }, form.more ? " ▴" : " ▾"),
      h("small", {}, [edition?.label, ...chosen.rules.filter(({ on }) => on).map(({ label }) => label)].join(" · "))),
    form.more && [
      group(t("page.setup.edition"), game.editions.map(({ value, label, detail }) =>
        value ? option(label, detail, value === chosen.edition, set(changes, { edition: value })) : h("small.bad", {}, label))),
      chosen.rules.length > 0 && group(t("page.setup.rules"), chosen.rules.map(({ name, label, details, on }) =>
        option(label, details[chosen.edition], on, set(changes.rules, { [name]: !on })))),
      game.questions.slice(1).map(ask),
      group(t("page.setup.table"), game.switches.filter(({ value }) => value !== "guided").map(flip)),
    ],
    sendButton(phone, t("page.setup.start", { game: game.title }), fits && order,
      !fits ? t("page.setup.seats", { least, most }) : state && !state.standings ? t("page.setup.sets_aside") : "", "primary"),
  ];
}

/** The last game's choices with this form's changes, and only the house rules that would matter.
 * @param {GameOffer} game @param {import("./players.js").Row[]} rows @param {Changes} changes @param {boolean} kiosk */
function choices(game, rows, changes, kiosk) {
  /** @type {Record<string, unknown>} */
  const options = { ...game.options, ...changes.options };
  const needsEntry = !kiosk && options.cards === "real"; // there is nowhere else to enter them
  if (needsEntry) options.phone_entry = true;
  const tracking = options.cards === "app" || rows.some(({ computer }) => computer);
  const rules = game.rules.filter(({ matters }) => matters.some(([seats, tracked]) => seats === rows.length && tracked === tracking))
    .map((rule) => ({ ...rule, on: changes.rules[rule.name] ?? rule.on }));
  const edition = game.editions.find(({ value }) => value === changes.edition)?.value ?? game.edition;
  return { options, needsEntry, rules, edition };
}
