// The page's own types. Those of what the table sends are generated, in types.d.ts.
import type { Child } from "./dom.js";
import type * as sent from "./types.js";

/** A state message, with its public `table` merged into it. A game's types.d.ts adds the game's keys. */
export type State = sent.State & sent.Table;
export type StateMessage = (sent.State & { table: sent.Table }) | sent.NoGame;
export type Incoming = StateMessage | sent.Reply | NonNullable<Fetched[keyof Fetched]>;

/** What the table sends only on request. */
export interface Fetched { ledger?: sent.Ledger; story?: sent.Story; guide?: sent.Guide; charts?: sent.Charts }

/** A whole number, or else what was typed in its place. */
export type Typed = number | string | null;

/** What is half done on the seat's page, and where the guide is open. It ends with the seat or the game. */
interface Form { name?: string; leaving?: boolean; confirming?: string; reading?: string; people?: boolean; person?: string; deck?: string; step?: string; analysis?: boolean }

export interface Action { type: string; [key: string]: unknown }
export interface Order { type: string; action?: Action; [key: string]: unknown }
export interface Pending { order: Order; label: string; sent: boolean }

export interface Phone<Draft = Record<string, unknown>> {
  /** The game's choices that are half made. They end with their prompt. */
  draft: Partial<Draft>;
  form: Form;
  edit(changes: Partial<Draft>): void;
  fill(changes: Form): void;
  order(order: Order, label: string): void;
  /** The last order for this prompt that has had no reply. */
  waiting(): Order | undefined;
  /** Calls that order off, if it has not left the phone. For a screen that `showsWaiting`. */
  cancelKey(): Child;
}

/** `ask` when it is this seat's move, otherwise `wait`. Only `ranking`, `above`, the feed and `main` scroll. */
export interface Screen {
  where?: string; figures?: Child;
  ranking?: Child; main: Child;
  /** Choices too many for `controls`. They come before the feed, or over the keys on a phone that is held sideways. */
  above?: Child;
  /** The feed tells the latest turn before the earlier ones, and a player's own small moves in brief. */
  byTurn?: boolean;
  /** `main` has keys, which must stay where they are while the feed above them grows. */
  steady?: boolean;
  /** A line or two that stay in sight, over the keys. */
  brief?: Child;
  /** What a roll is for, if the page must say so. */
  roll?: string;
  rank?: string; ask?: string; wait?: string; controls?: Child;
  /**
   * The prompt goes under the keys. Screens that follow each other take turns at this, so that no key which sends
   * an order appears under the finger that has just tapped. Auto-roll and an entry's keys are never raised.
   */
  raised?: boolean;
  /** The controls themselves show the order that is waiting, and can change it. */
  showsWaiting?: boolean;
  /** When this changes within a prompt, the keys have changed their meaning, and so rest for a moment. */
  mode?: string | boolean;
}

export type Chart = typeof import("./charts.js").chart;

/** What a game's `phone/page.js` exports. Only `screen` is needed. */
export interface GamePage {
  screen(state: State, phone: Phone): Screen;
  /** What is shown at the top and must not be missed: the page scrolls up when it changes. */
  news?(state: State): unknown;
  /** Writes a score on the chart of a finished game. */
  standing?(value: number): string;
  /** Adds the Charts tab. `sent` is null until the table has answered. */
  charts?(state: State, sent: object | null, chart: Chart): Child;
}
