// What the table sends. Do not edit: run `python -m tests.phone.typescript`.

export type News = {
  number: number;
  text: string;
};

export type Seat = {
  name: string;
  mark: number;
  phone: boolean;
  computer: boolean;
  face?: string | null;
};

export type Timer = {
  id: number;
  seconds: number;
  paused: boolean;
  left: number;
};

export type Table = {
  game: string;
  id: number;
  prompt: string;
  due: string;
  awaited: number[];
  kiosk: boolean;
  news: News[];
  seats: Seat[];
  view: unknown;
  winners: number[];
  standings: number[][] | null;
  art: string;
  lang: string;
  edition: string;
  may_end: boolean;
  has_bots: boolean;
  explains?: boolean;
  hints?: boolean;
  table_hears?: boolean;
  ended_early?: boolean;
  entering?: number | null;
  timer?: Timer | null;
  thought?: string[];
};

export type Request = {
  id: string;
  text: string;
  details?: string[];
};

export type Joiner = {
  name: string;
  mark: number;
  seat: number | null;
  own: boolean;
};

export type Person = {
  id: string;
  name: string;
  mark: number;
};

export type Choice = {
  value: string;
  label: string;
  detail: string;
};

export type Lobby = {
  inviting: boolean;
  joined: Joiner[];
  may_start: boolean;
  kiosk: boolean;
  known?: Person | null;
  reading?: string;
  practice?: Choice[];
};

export type Effect = {
  seat: number;
  text: string;
  gain: number;
};

export type Told = {
  title: string;
  details?: string[];
  effects?: Effect[];
  seat?: number | null;
  pictures?: string[];
  die?: number | null;
  cue?: "card" | "crash" | "die" | "money" | "reveal" | "warning" | "win" | null;
  moment?: boolean;
  routine?: boolean;
  opens?: number | null;
  aside?: boolean;
};

export type Face = {
  value: number | string;
  name: string;
  left?: number | null;
  picture?: string | null;
};

export type Asked = {
  question: string;
  count: number;
  faces: Face[];
};

export type TakeBack = {
  order: string;
  what: string;
  asks: number[];
};

export type Proposed = {
  id: string;
  text: string;
  details: string[];
  waiting: number[];
};

export type Question = {
  field: string;
  label: string;
  answers: Choice[];
};

export type State = {
  type: "state";
  version: number;
  table: unknown;
  seat: number | null;
  asking: number | null;
  reason: string | null;
  requests: Request[];
  lobby: Lobby;
  notice: string | null;
  own: unknown | null;
  feed: Told[];
  feed_cut: boolean;
  lessons: Told[] | null;
  entry?: Asked | null;
  entered?: string | null;
  take_backs?: TakeBack[];
  proposed?: Proposed | null;
  dice?: Question | null;
  die?: string | null;
};

export type NoGame = {
  type: "state";
  version: number;
  lobby: Lobby;
  table: null;
};

export type HouseRule = {
  name: string;
  label: string;
  details: Record<string, string>;
  on: boolean;
  matters: [number, boolean][];
};

export type TableOptions = {
  cards: "app" | "real";
  bids: "open" | "secret";
  die: string;
  hidden: boolean;
  first_mark: number;
  guided: boolean;
  phone_entry: boolean;
  chosen_marks: number[];
  practice: boolean;
  hints: boolean;
  timer: "1min" | "2min" | "30s" | "off";
  sides: (0 | 90 | 180 | 270 | null)[];
};

export type GameOffer = {
  name: string;
  title: string;
  seats: [number, number];
  computers: boolean;
  editions: Choice[];
  edition: string;
  rules: HouseRule[];
  questions: Question[];
  switches: Choice[];
  options: TableOptions;
};

export type Player = {
  name: string;
  mark: number;
  computer: "easy" | "hard" | null;
  phone: boolean;
  unnamed: boolean;
};

export type Setup = {
  type: "setup";
  games: GameOffer[];
  last: string;
  players: Player[];
  people: Person[];
};

export type LedgerLine = {
  text: string;
  reason: string;
  delta: number;
  heading: string;
};

export type Ledger = {
  type: "ledger";
  lines: LedgerLine[];
  more: boolean;
};

export type Story = {
  type: "story";
  lines: Told[];
  more: boolean;
};

export type PointText = {
  text: string;
  picture: string | null;
  ours: string;
};

export type StepText = {
  id: string;
  title: string;
  points: PointText[];
  pictures: string[];
  house_rules: string[];
};

export type Rules = {
  steps: StepText[];
  current: string;
  house_rules: string[];
};

export type CardText = {
  picture: string;
  name: string;
  effect: string;
  count: number;
  left: number | null;
};

export type DeckText = {
  id: string;
  title: string;
  cards: CardText[];
};

export type Guide = {
  type: "guide";
  rules: Rules | null;
  decks: DeckText[];
};

export type Lessons = {
  type: "lessons";
  unread: string[];
  lesson: Told | null;
  subject: string | null;
};

export type Charts = {
  type: "charts";
};

export type Review = {
  rating: number | null;
  note: string;
};

export type PastGame = {
  id: number;
  title: string;
  facts: string;
  scores: [string, string][];
  record: string;
  bg_stats: string;
  review: Review | null;
  reviews: [string, Review][];
  kind: "counted" | "practice" | "unfinished";
};

export type PastGames = {
  type: "past";
  games: PastGame[];
  more: boolean;
  longest_note: number;
};

export type Line = {
  label: string;
  value: string;
  detail: string;
  mark: number | null;
  person: string | null;
};

export type PersonalRecord = {
  person: Person;
  won: string;
  games: Line[];
  rivals: Line[];
  spellings: Person[];
};

export type People = {
  type: "people";
  crown: string;
  champions: string[];
  standings: Line[];
  games: Line[];
  note: string;
  everyone: Line[];
  record: PersonalRecord | null;
  may_edit: boolean;
};

export type TimeLeft = {
  type: "timer";
  left: number;
};

export type Receipt = {
  id: string;
  title: string;
  status: string;
  answer: string;
  summary: string;
  changes: string[];
};

export type Overview = {
  type: "editions";
  shipped: [string, string][];
  sent: Receipt[];
  megabytes: number;
  stored: string[];
  removed: string[];
};

export type Reason = {
  seat: number;
  when: string;
  move: string;
  why: string[];
};

export type Hint = {
  type: "hint";
  reason: Reason | null;
  action: unknown;
  note: string;
};

export type Why = {
  type: "why";
  moves: Reason[];
  more: boolean;
  note: string;
};

export type Reply = {
  type: "reply";
  id: string;
  error: string | null;
};

export type Pong = {
  type: "pong";
};

export type Flag = {
  point: number;
  label: string;
  text: string;
  at: number;
};

export type Plot = {
  lines: number[][];
  levels: [number, string][];
  ticks: [number, string][];
  flags: Flag[];
};

export type Row = {
  name: string;
  value: string;
  detail: string;
  mark: number | null;
};

export type Panel = {
  title: string;
  plot: Plot | null;
  rows: Row[];
  notes: string[];
};

export type Panels = {
  type: "panels";
  game: number | null;
  panels: Panel[];
};

export type AnalysisLine = {
  label: string;
  text: string;
  at: number | null;
};

export type WordedAnalysis = {
  game: number;
  progress: number | null;
  fault: string | null;
  curves: number[][];
  flags: number[];
  points: AnalysisLine[];
  reviews: AnalysisLine[][];
};

export type Total = {
  seat: number;
  place: number;
  value: number;
  text: string;
  made_of: string;
};

export type Moment = {
  start: number;
  seconds: number;
  steps: number;
  build_up: number;
  told: Told;
  totals: Total[];
  extra: unknown;
};

export type Sound = {
  start: number;
  cue: "card" | "crash" | "die" | "money" | "reveal" | "warning" | "win";
  steps: number;
};

export type Script = {
  number: number;
  die: number | null;
  tumble: number;
  suspense: number;
  moments: Moment[];
  sounds: Sound[];
};

export type Big = {
  script: Script;
  news: Told[];
  has_view: boolean;
  scores: number[] | null;
  finale: Moment | null;
  game: unknown;
  elapsed: number;
};

export type Answer = {
  status: "allowed" | "busy" | "expired" | "refused" | "waiting";
  number?: string | null;
  key?: string | null;
};
