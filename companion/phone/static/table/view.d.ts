// The big screen's own types.
import type { Child } from "../dom.js";
import type { State as Watched } from "../page.js";
import type { Big, Moment, Told } from "../types.js";

export type State = Watched & { big: Big };

/** Whether a moment has lasted so many seconds. If not, the screen is drawn again when it has. */
export type Reached = (seconds: number) => boolean;

/** What a game's `phone/table/view.js` exports. Whatever it leaves out comes from `plain.js`. */
export interface View {
  /** The round or the year, beside the title. */
  where(state: State): Child;
  /** Who must do what. With nothing, the screen names whom it waits for. */
  prompt(state: State): string | false | undefined;
  /** With nothing, the latest news takes its place. */
  board(state: State): Child;
  /** The most important first. Those with no room are left out. */
  news(state: State): Told[];
  /** Under a player's name. */
  figures(state: State, seat: number): Child;
  /** A strip along the bottom. */
  ticker(state: State): Child;
  /** With nothing, it is shown as its pictures and words. */
  moment(state: State, moment: Moment, reached: Reached): Child;
  /** Writes a score on the chart of a finished game. */
  standing(value: number): string;
  /** A panel of its own, beside the result. */
  keepsake(state: State): { title: string; body: Child } | undefined;
}
