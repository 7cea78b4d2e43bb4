// Tonight's running score, and everyone's record. With no kiosk, people are also merged and removed here.
import { button, h, sendButton, t } from "./parts.js";
import { marked } from "./players.js";
import { pending } from "./store.js";

/** @typedef {import("./page.js").State} State */
/** @typedef {import("./page.js").Phone} Phone */
/** @typedef {import("./types.js").Line} Line */

/** @type {import("./types.js").People | null} */
let sent = null;
let askedFor = "";
let merging = false;

/** It asks again after anything that could change the answer. @param {State} state @param {Phone} phone @param {import("./link.js").Link} link */
async function follow(state, phone, link) {
  const busy = pending.all().length > 0, wanted = [state.prompt, state.seats.map(({ name }) => name), link.lang, link.status, phone.form.person, busy].join();
  if (wanted === askedFor) return;
  askedFor = wanted;
  if (busy) return;
  sent = await link.ask("people", { person: phone.form.person }) ?? sent;
  phone.fill({});
}

/** @param {Line} line */
const cells = ({ label, value, detail, mark }) => h("div.row", {},
  h("div.grow", {}, mark == null ? h("b", {}, label) : marked(mark, label), detail && h("small", {}, detail)),
  h(mark == null ? "span.grow.winners" : "b.fixed.right", {}, value));

/** @param {State} state @param {Phone} phone @param {import("./link.js").Link} link */
export function draw(state, phone, link) {
  follow(state, phone, link);
  /** @param {string | undefined} person */
  const open = (person) => {
    merging = false;
    phone.fill({ person, confirming: undefined });
    document.querySelector(".people")?.scrollIntoView();
  };
  /** @param {Line} line */
  const row = (line) => line.person ? button(cells(line), () => open(line.person ?? undefined), "", "line") : h("div.panel", {}, cells(line));
  const close = () => {
    askedFor = "";
    phone.fill({ people: false });
  };
  const record = sent?.record?.person.id === phone.form.person && sent?.record;
  if (sent && record) {
    return h("section.stack.people", {},
      h("div.row", {}, h("h2.period.grow", {}, marked(record.person.mark, record.person.name)), button(t("page.people.back"), () => open(undefined), "", "fixed.closes")),
      h("b.big.gold", {}, record.won), record.games.map(row),
      record.rivals.length > 0 && [h("h2", {}, t("page.people.rivals")), record.rivals.map(row)],
      sent.may_edit && edits(record, sent.everyone, phone));
  }
  return h("section.stack.people", {},
    h("div.row", {}, h("h2.period.grow", {}, t("page.people.tonight")), button(t("page.people.close"), close, "", "fixed.closes")),
    !sent ? h("p", {}, t("page.loading")) : [
      sent.champions.length > 0 && h("div.panel.chosen", {}, h("small", {}, sent.crown),
        h("b.big.gold", {}, h("span", { "aria-hidden": "true" }, "♛ "), sent.champions.join(t("page.comma")))),
      sent.standings.map(row), h("small", {}, sent.note),
      sent.games.length > 0 && [h("h2", {}, t("page.people.winners")), sent.games.map(row)],
      sent.everyone.length > 0 && [h("h2", {}, t("page.people.everyone")), sent.everyone.map(row)],
    ]);
}

/** @param {import("./types.js").PersonalRecord} record @param {Line[]} everyone @param {Phone} phone */
function edits({ person, spellings }, everyone, phone) {
  const others = everyone.filter((each) => each.person !== person.id);
  const toggle = () => {
    merging = !merging;
    phone.fill({});
  };
  return [
    others.length > 0 && h("button", { type: "button", "aria-expanded": String(merging), onclick: toggle }, t("page.people.merge")),
    merging && others.map((each) => sendButton(phone, t("page.people.same", { name: each.label }), { type: "merge", person: each.person, into: person.id })),
    spellings.map(({ id, name }) => sendButton(phone, t("page.people.separate", { name }), { type: "separate", spelling: id })),
    phone.form.confirming === person.id ? [
      h("p.panel", { role: "alert" }, t("page.people.really", { name: person.name })),
      h("div.row.even", {}, button(t("page.setup.cancel"), () => phone.fill({ confirming: undefined }), "", "primary"),
        sendButton(phone, t("page.people.remove"), { type: "forget", person: person.id })),
    ] : button(t("page.people.remove"), () => phone.fill({ confirming: person.id })),
  ];
}
