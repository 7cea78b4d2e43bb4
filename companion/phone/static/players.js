// The players of the New game form: the last game's, and those who have joined since.
import { button, h, SHAPES, t, toggle } from "./parts.js";

/** @typedef {import("./types.js").Joiner} Joiner */
/** `seat` and `was` are the seat and name in the last game, and `joined` says that a phone waits for this place.
 * @typedef {import("./types.js").Player & {seat?: number, was?: string, joined?: boolean}} Row */

export const MARKS = [0, 1, 2, 3, 4];
const LONGEST_NAME = 64;

/** @param {number} mark @param {string} name */
export const marked = (mark, name, style = "") =>
  h(`span.name.mark${mark}.${style}`, {}, h("span", { "aria-hidden": "true" }, SHAPES[mark]), name && h("b", {}, `\u00a0${name}`));

/** @param {string} value @param {(name: string) => void} set @param {object} props */
const nameBox = (value, set, props) => h("input.grow", { value, maxlength: LONGEST_NAME, ...props,
  oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => set(target.value) });

/** @param {string} label @param {string} value @param {(name: string) => void} set */
export const nameInput = (label, value, set) => h("label.grow", {}, label, nameBox(value, set, { autocomplete: "nickname" }));

/** @param {string} value @param {(reading: string) => void} set */
export const readingInput = (value, set) => h("label.grow", {}, t("page.seat.reading"), nameBox(value, set, { autocomplete: "off" }));

/** @param {Row[]} rows */
const freeMark = (rows) => MARKS.find((mark) => !rows.some((row) => row.mark === mark)) ?? 0;

/** Whoever had the mark gets this row's old one. @param {Row[]} rows @param {Row} row @param {number} mark */
function giveMark(rows, row, mark) {
  const rival = rows.find((each) => each.mark === mark);
  if (rival) rival.mark = row.mark;
  row.mark = mark;
}

/** @param {Row[]} rows @param {Partial<Row>} player */
function add(rows, player) {
  const row = { name: freeName(rows, rows.length + 1), mark: freeMark(rows), computer: null, phone: false, unnamed: true, ...player };
  rows.push(row);
  return row;
}

/** @param {Row[]} rows @param {number} number @returns {string} */
function freeName(rows, number) {
  const name = t("page.setup.player", { number });
  return rows.some((each) => each.name === name) ? freeName(rows, number + 1) : name;
}

/** The table names the computers, and no person gets such a name. @param {Row[]} rows @param {Row} row @param {Row["computer"]} computer */
function setComputer(rows, row, computer) {
  if (row.computer && !computer && row.unnamed) row.name = freeName(rows.filter((each) => each !== row), rows.indexOf(row) + 1);
  row.computer = computer;
}

/**
 * Follows those who have joined, changed or left. One takes their own place, or else a nameless player's, a new one
 * or a computer's.
 * @param {Row[]} rows @param {Joiner[]} before @param {Joiner[]} now
 */
export function seatJoiners(rows, before, now) {
  /** @param {Joiner[]} list @returns {(joiner: Joiner) => boolean} */
  const notIn = (list) => ({ name, mark }) => !list.some((each) => each.name === name && each.mark === mark);
  for (const { name } of before.filter(notIn(now))) {
    const row = rows.find((each) => each.joined && each.name === name);
    if (row && row.seat === undefined) rows.splice(rows.indexOf(row), 1);
    else if (row) Object.assign(row, { joined: false, name: row.was });
  }
  for (const { name, mark, seat } of now.filter(notIn(before))) {
    const row = rows.find((each) => each.seat === seat) ?? rows.find((each) => each.name === name)
      ?? rows.find(isOpen)
      ?? (rows.length < MARKS.length ? add(rows, {}) : rows.find((each) => each.computer));
    if (!row) continue;
    Object.assign(row, { name, computer: null, unnamed: false, joined: true, seat: row.phone ? row.seat : undefined });
    giveMark(rows, row, mark);
  }
}

/** One of the people whom the table remembers takes a nameless player's place, or a new one, with their colour if it is free.
 * @param {Row[]} rows @param {import("./types.js").Person} person */
function pick(rows, { name, mark }) {
  const row = rows.find(isOpen) ?? add(rows, {});
  Object.assign(row, { name, unnamed: false });
  if (rows.every((each) => each.mark !== mark || each.unnamed)) giveMark(rows, row, mark);
}

/** @param {Row} row */
const isOpen = (row) => row.unnamed && !row.phone && !row.computer;

/**
 * A phone keeps its place by its player's name, so only the other names can be changed here.
 * @param {Row[]} rows @param {import("./types.js").GameOffer} game @param {import("./types.js").Person[]} people @param {() => void} changed
 */
export function playerRows(rows, game, people, changed) {
  /** @param {() => unknown} change */
  const then = (change) => () => {
    change();
    changed();
  };
  /** @param {string} label @param {import("./dom.js").Child} sign @param {(() => unknown) | false} change */
  const key = (label, sign, change) => h("button.fixed", { type: "button", "aria-label": label, disabled: !change, onclick: change && then(change) }, sign);
  /** @param {Row} row @param {number} index */
  function playerRow(row, index) {
    const { name, mark } = row, hasPhone = row.phone || row.joined;
    const next = [...MARKS.slice(mark + 1), ...MARKS].find((each) => !rows.some((other) => other.mark === each)) ?? (mark + 1) % MARKS.length;
    return h("div.panel.stack.player", { role: "group", "aria-label": t("page.setup.player", { number: index + 1 }) },
      h("div.row", {},
        key(t("page.setup.colour", { name, mark: t(`page.mark.${mark + 1}`) }), marked(mark, "", "big"), () => giveMark(rows, row, next)),
        hasPhone ? h("div.grow", {}, h("b", {}, name), h("small", {}, t("page.setup.phone")))
          : row.computer ? h("b.grow", {}, t("page.coach.computer")) : nameBox(name, (name) => then(() => Object.assign(row, { name, unnamed: false }))(), { "aria-label": t("page.setup.name", { number: index + 1 }), autocomplete: "off" }),
        key(t("page.setup.earlier", { name }), "↑", index > 0 && (() => rows.splice(index - 1, 2, row, rows[index - 1]))),
        key(t("page.setup.remove", { name }), "✕", () => rows.splice(index, 1))),
      !hasPhone && game.computers && h("div.row.even.small", {}, /** @type {const} */ ([null, "easy", "hard"]).map((computer) =>
        toggle(t(computer ? `page.computer.${computer}` : "page.setup.person"), row.computer === computer, then(() => setComputer(rows, row, computer))))));
  }
  const hasRoom = rows.length < game.seats[1], absent = people.filter(({ name }) => !rows.some((row) => row.name === name));
  return [
    rows.map(playerRow),
    (hasRoom || rows.some(isOpen)) && absent.length > 0 && [h("small", {}, t("page.people.pick")), h("div.picks", {},
      absent.map((person) => button(marked(person.mark, person.name), then(() => pick(rows, person)))))],
    hasRoom && h("div.row.even", {},
      button(t("page.setup.add_person"), then(() => add(rows, {}))),
      game.computers && button(t("page.setup.add_computer"), then(() => add(rows, { computer: "easy" })))),
  ];
}
