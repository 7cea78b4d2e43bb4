// What the table sends. Do not edit: run `python -m tests.phone.typescript`.
import type { State as Shared } from "/page.js";

export type State = Shared & { view: EcoView; own: Own | null } & Public & Private;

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

export type Bidder = {
  tie: number;
  has_bid: boolean;
  bid: number | null;
  rank: number | null;
};

export type PlayerView = {
  money: number;
  ep: number;
  bad: number;
  score: number;
  place: number;
  income: number;
  bases: Record<string, number[]>;
  bidder: Bidder;
};

export type EcoView = {
  prompt: Prompt;
  round: number;
  rounds: number;
  start: number;
  players: PlayerView[];
  virtual: Bidder | null;
  virtual_discard: number | null;
  tracked: boolean;
  fund: string[];
  offer: number[];
  bond_deck: string[];
  eco_deck: number[];
  bonds_left: number;
  eco_left: number;
  trend_money: number;
  reshuffled: boolean;
  next_reshuffle: number | null;
  winners: number[];
};

export type Own = {
  bid: number | null;
};

export type FundCard = {
  name: string;
  effect: string;
};

export type Public = {
  fund: FundCard[];
  made_of: string[];
  counting: string;
};

export type Fund = {
  type: "fund";
  cards: string[];
};

export type Offer = {
  type: "offer";
  cards: number[];
};

export type Roll = {
  type: "roll";
  face: number;
};

export type Bid = {
  type: "bid";
  seat: number;
  amount: number;
  open?: boolean;
};

export type Place = {
  type: "place";
  seat: number;
  card: number;
  base: number;
};

export type Bond = {
  type: "bond";
  seat: number;
  card: string;
};

export type Promote = {
  type: "promote";
  seat: number;
  bases: number[];
};

export type Pass = {
  type: "pass";
  seat: number;
};

export type End = {
  type: "end";
};

export type Correct = {
  type: "correct";
  figure: "bad" | "ep" | "money" | "start" | "virtual_bid";
  value: number;
  seat?: number | null;
};

export type CorrectStack = {
  type: "correct_stack";
  seat: number;
  base: number;
  cards: number[];
};

export type CorrectCard = {
  type: "correct_card";
  pile: "bond_deck" | "eco_deck" | "fund" | "offer";
  card: number | string;
  to: number | string;
};

export type LabelledChoice = {
  action: Fund | Offer | Roll | Bid | Place | Bond | Promote | Pass | End | Correct | CorrectStack | CorrectCard;
  title: string;
  detail: string;
};

export type Private = {
  choices: LabelledChoice[];
  no_promotion: string | null;
  too_dear: LabelledChoice[];
};

export type Measure = {
  card: number;
  name: string;
  icon: string;
  colour: string;
};

export type Taken = {
  card: number;
  seat: number;
};

export type World = {
  measures: Measure[];
  taken: Taken[];
};

export type Rank = {
  seat: number;
  rank: number;
  amount: number;
  prize: string;
  tie: string | null;
  shame: number;
  shown_at: number;
};

export type Auction = {
  ranks: Rank[];
  notes: string[];
};
