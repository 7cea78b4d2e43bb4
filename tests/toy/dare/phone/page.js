// Dare on the phone. The shared page adds Auto-roll, the seats, the ledger and the winner.
import { act, h, player, sendButton, t } from "/parts.js";

export function screen(state, phone) {
  const { view, seat, own } = state;
  const main = view.scores.map((score, each) =>
    h("div.panel.row", {}, h("div.grow", {}, player(state, each)), h("b.big", {}, score)));
  if (seat === null || state.due !== "dare") return { main };
  if (own.dare !== null) return { main, wait: t("dare.page.dared", { number: own.dare }) };
  const key = (number) => sendButton(phone, String(number), act({ type: "dare", seat, number }));
  const rows = [[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12]].map((row) => h("div.row.even", {}, row.map(key)));
  return { main, ask: t("dare.page.ask"), controls: rows };
}
