// What the server sends and takes. Each ruleset adds fields of its own, which /openapi.json lists.

export type Cell = [x: number, y: number];
export type Edge = [Cell, Cell];
export type Role = "gm" | "player" | "spectator";
export type Side = "friendly" | "neutral" | "hostile";
export type Status = "setup" | "running" | "ended" | "closed";
export type State = "active" | "down" | "dead" | "surrendered" | "fled";
export type Language = "en" | "ja";
export type Fields = { [field: string]: unknown };

export type Me = { table: string; seat: string; role: Role; name: string };
export type Seat = { id: string; name: string; role: Role };
export type SeatToken = { id: string; token: string };
export type PlaySession = { id: string; name: string; started_at: string };
export type TableInfo = { id: string; name: string; play_session: PlaySession };
export type Created = { id: string; version: number; hash: string };

export type FightSummary = {
  id: string;
  name: string;
  ruleset: string;
  play_session: string;
  origin: "live" | "fork" | "import";
  parent: string | null;
  created_at: string;
  version: number;
  status: Status;
  round: number;
  winner: Side | null;
};

export type Door = { id: string; between: Edge; state?: "open" | "closed" | "locked" | "broken" };
export type GridMap = {
  width: number;
  height: number;
  walls?: Edge[];
  doors?: Door[];
  picture?: string | null;
};
export type Sheet = Fields & { id: string; side: Side; position: Cell };
export type CarriedOver = { from_fight: string; id: string; position: Cell };

export type NewFight = {
  ruleset: string;
  name: string;
  map: GridMap;
  combatants?: (Sheet | CarriedOver)[];
  dice?: "server" | "supplied";
  options?: Fields;
};

/** A concealed number is null. */
export type Combatant = Fields & {
  id: string;
  name: string;
  kind: string;
  side: Side;
  state: State;
  pc: boolean;
  seat: string | null;
  hidden: boolean;
  known: boolean;
  position: Cell;
  conditions: (Fields & { id: string; until_round: number | null })[];
  hp: number | null;
  max_hp: number | null;
  mp: number | null;
  max_mp: number | null;
  pack: { item: string; count: number }[] | null;
  modifiers: { source: string; stat: string; value: number; until_round: number | null }[] | null;
  sheet: Sheet | null;
};

export type RollRequest = { purpose: string; combatant: string | null; count: number; sides: number };

export type Prompt = {
  id: string;
  kind: string;
  combatant: string;
  source: string | null;
  options: string[];
  deadline: string | null;
  roll: RollRequest | null;
};

export type MeleeArea = { id: string; cells: Cell[]; grows_at: number };

export type View = Fields & {
  id: string;
  ruleset: string;
  name: string;
  version: number;
  hash: string;
  status: Status;
  round: number;
  winner: Side | null;
  turn: { actors: string[]; begun: boolean };
  prompt: Prompt | null;
  combatants: Combatant[];
  melee_areas: MeleeArea[];
  map: GridMap;
  dice: "server" | "supplied";
  options: Fields;
  open_disputes: number[];
  disclosed: boolean;
};

export type Initiative = {
  version: number;
  round: number;
  order: { combatant: string; count: number | null }[];
};
export type Grid = {
  version: number;
  map: GridMap;
  positions: Record<string, Cell>;
  melee_areas: MeleeArea[];
};

export type Command = Fields & { type: string; actor?: string; faces?: number[]; entropy?: string };
export type FightEvent = Fields & { type: string };

export type Roll = {
  purpose: string;
  combatant: string | null;
  sides: number;
  faces: number[];
  source: "open" | "secret" | "supplied" | "redo";
  index: number | null;
  secret: boolean;
};

/** A receipt, a line of history, and a message of the feed. */
export type Commit = {
  version: number;
  hash: string;
  at: string;
  by: { seat: string | null; name: string; role: Role | "server" };
  command: Command | null;
  entropy: string | null;
  rolls: Roll[];
  events: FightEvent[];
  view?: View;
  proof?: { public: string; full_digest: string };
};

/** `command` is complete, and stays so with another of `targets` or `cells` in the field `choose`. */
export type Offer = {
  command: Command;
  label: string | null;
  choose: "target" | "targets" | "to" | "at" | null;
  targets: string[];
  cells: Cell[];
};
export type Actions = { version: number; actor: string; actions: Offer[] };

export type Odds = { hit: number; critical: number; fell: number | null; expected_damage: number | null };
export type Affected = { combatant: string; chance: number; odds: Odds | null; part: string | null };

export type Forecast = {
  version: number;
  path: Cell[];
  cost_m: number | null;
  pace: string | null;
  flees: boolean;
  line: Cell[];
  cells: Cell[];
  cost_mp: number | null;
  targets: Affected[];
};

type Worded = Pick<Commit, "version" | "hash" | "at" | "by"> & {
  round: number;
  headline: string;
  chat: string;
};

export type LogEntry = Worded & { lines: string[]; mark: "dispute" | "verdict" | "ruling" | "rewind" | null };

export type Explanation = Worded & {
  follows: number | null;
  steps: { event: string; text: string; rule: string | null }[];
  rolls: (Roll & { text: string })[];
  rules: { id: string; clauses: { basis: string; basis_text: string; gist: string }[] }[];
  changes: { combatant: string; field: string; text: string }[];
};

export type FeedState = "connecting" | "live" | "lost";

export type FeedOptions = {
  /** The last version that the caller has. Without it, the feed opens with a snapshot. */
  after?: number;
  /** The hash of the commit `after`. It shows that the server still has the same history. */
  afterHash?: string;
  /** Called with the snapshot and after each commit, so that a board needs no rules. */
  onView?: (view: View) => void;
  /** Called once for each commit, in order, across reconnects. */
  onCommit?: (commit: Commit) => void;
  onState?: (state: FeedState) => void;
  signal?: AbortSignal;
};

export type SendOptions = {
  /** By default, the latest version that this `Fight` has seen. With null, any version will do. */
  expectedVersion?: number | null;
  /** Give one only to repeat a command safely after your own restart. Make it random. */
  key?: string;
  /** In a fight with supplied dice, gives the faces of each roll as it is needed. */
  dice?: (roll: RollRequest) => number[] | Promise<number[]>;
  signal?: AbortSignal;
};

export type Receipt = { version: number; hash: string };
export type Fault = {
  version: number;
  kind: "gap" | "chain" | "receipt" | "cut_short" | "seed" | "die" | "die_skipped" | "algorithm";
};

/** Counts are up to the `fault`, if there is one. Secret dice and the rules are never checked here. */
export type Verification = {
  fault: Fault | null;
  commits: number;
  receipts: number;
  dice: { verified: number; unrevealed: number; supplied: number; redone: number };
};
