// The shapes that the table sends, for the type checker alone. docs/developing/phone-protocol.md describes them.
import type { Child } from "./dom.js";

export interface Action { type: string; seat: number; card?: number | string; [key: string]: unknown }
interface Prompt { kind: string; seats: number[] }

interface Common {
  id: number;
  kiosk: boolean;
  news: { number: number; text: string }[];
  reason: string | null;
  requests: { id: string; text: string }[];
  prompt: string;
  seat: number | null;
  asking: number | null;
  seats: { name: string; mark: number; phone: boolean; computer: boolean }[];
  standings: number[][] | null;
  notice: string | null;
}

export interface Bidder { tie: number; has_bid: boolean; bid: number | null; rank: number | null }
export interface EcoPlayer {
  money: number; ep: number; bad: number; score: number; place: number;
  bases: Record<string, number[]>;
  bidder: Bidder;
}
export interface EcoState extends Common {
  game: "eco";
  view: {
    prompt: Prompt; round: number; rounds: number; offer: number[]; winners: number[];
    players: EcoPlayer[];
    virtual: Bidder | null;
  };
  own: { bid: number | null } | null;
  choices: { action: Action; title: string; detail: string }[];
  fund: { name: string; effect: string }[];
}

export interface Holding { shares: number; cost: number; value: number; dividend: number }
interface Account { cash: number; worth: number; holdings: Record<string, Holding> }
export interface Own {
  account: Account;
  quotes: Record<string, { fee: number; most: number }>;
  sale_target: number | null;
  last_trade: { stock: string; shares: number } | null;
}
interface Stock {
  id: string; price: number; fair: number; dividend: number; history: number[];
  suspended: boolean; sudden_death: boolean; to_black: number | null; to_orange: number | null;
}
export interface KabuState extends Common {
  game: "kabu";
  view: {
    prompt: Prompt; year: number; position: number; sale_fee: number; winners: number[];
    stocks: Stock[];
    players: { account: Account | null; place: number | null }[];
  };
  stocks: { name: string; sector: string }[];
  finish: number;
  own: Own | null;
  turn: { roll: string; story: { title: string; text: string }[] } | null;
  resting: boolean;
}

/** A state message, with its public `table` merged into it. */
export type State = EcoState | KabuState;
export interface LedgerLine { text: string; reason: string; delta: number; heading: string }
export interface Prices { price: number[]; fair: number[] }
export type Incoming =
  | { type: "charts"; prices: Prices[] }
  | { type: "state"; table: State | null }
  | { type: "ledger"; lines: LedgerLine[] }
  | { type: "reply"; id: string; error: string | null };

/** A whole number, or else what was typed in its place. */
export type Typed = number | string | null;

/** Choices that are half made. They end with their prompt. */
interface Draft { amount?: Typed; card?: number; stock?: string; shares?: Typed; lots?: Map<string, Typed> }
/** The same for the seat's page. They end with the seat or the game. */
interface Form { name?: string; leaving?: boolean }

export interface Order { type: string; action?: Action; [key: string]: unknown }
export interface Pending { order: Order; label: string; sent: boolean }

export interface Phone {
  draft: Draft;
  form: Form;
  edit(changes: Draft): void;
  fill(changes: Form): void;
  order(order: Order, label: string): void;
  /** The last order for this prompt that has had no reply. */
  waiting(): Order | undefined;
}

/** `ask` when it is this seat's move, otherwise `wait`. Only `ranking` and `main` scroll. */
export interface Screen {
  where: string; figures?: Child;
  ranking?: Child; main: Child;
  rank?: string; ask?: string; wait?: string; controls?: Child;
  /** The controls themselves show the order that is waiting, and can change it. */
  showsWaiting?: boolean;
}
