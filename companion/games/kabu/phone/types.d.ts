// What the table sends. Do not edit: run `python -m tests.phone.typescript`.
import type { State as Shared } from "/page.js";

export type State = Shared & { view: KabuView; own: Own | null } & Public & Private;

export type Draw = {
  deck: string;
  shuffle: number;
  cards: (number | string)[];
  left: (number | string)[];
  count: number;
};

export type Prompt = {
  kind: string;
  stage: (number | string)[];
  seats: number[];
  draw: Draw | null;
  sealed: number[];
};

export type Landing = {
  result: number;
  faces: number[];
  position: number;
  finds: "event" | "finish" | "new_tile" | "nothing" | "sale" | "settlement" | "tile";
  tile: number | null;
};

export type StockView = {
  id: string;
  markers: [price: number, fair: number];
  before: [price: number, fair: number];
  price: number;
  fair: number;
  dividend: number;
  history: number[];
  suspended: boolean;
  sudden_death: boolean;
  to_black: number | null;
  to_orange: number | null;
};

export type HoldingView = {
  shares: number;
  cost: number;
  value: number;
  dividend: number;
  free: number;
};

export type Account = {
  cash: number;
  worth: number;
  holdings: Record<string, HoldingView>;
};

export type PlayerView = {
  done: boolean;
  account: Account | null;
  place: number | null;
};

export type KabuView = {
  prompt: Prompt;
  turn: number;
  position: number;
  year: number;
  to_settlement: number;
  tiles: Record<string, number>;
  deck: number[];
  colour: string;
  landings: Landing[];
  stocks: StockView[];
  players: PlayerView[];
  traders: number[];
  sale_fee: number;
  winners: number[];
};

export type Quote = {
  fee: number;
  most: number;
};

export type Trade = {
  type: "trade";
  seat: number;
  stock: string;
  shares: number;
};

export type Own = {
  account: Account;
  quotes: Record<string, Quote>;
  traded: string[];
  last_trade: Trade | null;
  sale_target: number | null;
};

export type Listing = {
  name: string;
  sector: "normal" | "stable" | "volatile";
  listed: number;
};

export type Threat = {
  card: string;
  drawn: boolean;
  limit: number;
};

export type Threats = {
  misorder: Threat | null;
  sudden_death: Threat | null;
  payoff: Threat | null;
};

export type Public = {
  stocks: Listing[];
  finish: number;
  threats: Threats;
};

export type Paragraph = {
  title: string;
  text: string;
};

export type Turn = {
  roll: string;
  story: Paragraph[];
  gain: number;
  relisted: Record<string, number>;
};

export type Private = {
  turn: Turn | null;
  resting: boolean;
  pass_ended?: string | null;
};

export type Prices = {
  price: number[];
  fair: number[];
};

export type Charts = {
  prices: Prices[];
  bankruptcies: number[][];
};

export type History = {
  price: number[];
  fair: number[];
  bankruptcies: number[];
};

export type Market = {
  histories: History[];
  squares: number;
  settlements: number[];
};

export type Swing = {
  stock: string;
  before: number;
  after: number;
};

export type Strike = {
  swings: Swing[];
  bankrupt: string[];
  losses: [number, number][];
  notes: string[];
};
