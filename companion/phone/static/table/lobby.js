// Before a game: the join code, and who has joined.
import { SHAPES } from "../parts.js";
import { h, joinCode, named, t } from "./parts.js";

/** @param {import("../types.js").Lobby} lobby */
export const lobby = ({ joined, kiosk }) => h("div.welcome.inviting", {}, h("div.rays"),
  joinCode(null),
  h("div.invitation", {},
    h("p.brand", {}, "Table Companion"),
    h("h1", {}, t("big.join.title")),
    h("p", {}, t("big.join.how")),
    h("div.joiners", {}, [...SHAPES].map((_, place) => joined[place]
      ? h("div.joiner", { "data-key": joined[place].name }, named(`mark${joined[place].mark}`, SHAPES[joined[place].mark], joined[place].name))
      : h("div.vacancy"))),
    h("p", {}, t(kiosk ? "big.join.start_kiosk" : "big.join.start_phone"))));
