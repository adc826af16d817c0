// What the server sends and takes, picked from the types that are generated from its OpenAPI document.
// Those that differ by ruleset have the fields that all rulesets share, and any others as `unknown`.

import type { components, paths } from "./schema.js";

/** Every schema by name, for one ruleset's exact types: `Schemas["ElonaCommand"]`. */
export type Schemas = components["schemas"];

type JsonOf<Message> = Message extends { content: { "application/json": infer Body } } ? Body : never;

/** The body that a route answers with. */
export type Answer<
  Path extends keyof paths,
  Method extends "get" | "post" | "put" = "get",
> = paths[Path][Method] extends { responses: infer All } ? JsonOf<All[keyof All & (200 | 201)]> : never;

export type Fields = { [field: string]: unknown };
/** The fields that all members of a union have, less those that are given looser types. */
type Common<Union, Loosened = object> = Omit<Pick<Union, keyof Union>, keyof Loosened> & Loosened;

type AnyView = Answer<"/v1/fights/{fight}">;
type AnyCommit = Answer<"/v1/fights/{fight}/commands", "post">;
type AnyActions = Answer<"/v1/fights/{fight}/actions">;
type AnyCombatant = AnyView["combatants"][number];

export type Cell = AnyCombatant["position"];
export type Edge = Door["between"];
export type Role = Me["role"];
export type Side = AnyCombatant["side"];
export type Status = AnyView["status"];
export type State = AnyCombatant["state"];
export type Language = Explanation["lang"];

export type Me = Answer<"/v1/me">;
export type Seat = Answer<"/v1/tables/{table}/seats">["seats"][number];
export type SeatToken = Answer<"/v1/tables/{table}/seats", "post">;
export type PlaySession = TableInfo["play_session"];
export type TableInfo = Answer<"/v1/tables/{table}">;
export type Created = Answer<"/v1/tables/{table}/fights", "post">;
export type FightSummary = Common<
  Answer<"/v1/tables/{table}/fights">["fights"][number],
  { status: Status; winner: Side | null }
>;

export type GridMap = AnyView["map"];
export type Door = NonNullable<GridMap["doors"]>[number];
export type Sheet = Fields & Common<NonNullable<AnyCombatant["sheet"]>>;
export type CarriedOver = Schemas["CarriedOver"];
export type NewFight = Common<
  JsonOf<paths["/v1/tables/{table}/fights"]["post"]["requestBody"]>,
  { ruleset: string; combatants?: (Sheet | CarriedOver)[]; options?: Fields }
>;

/** A concealed number is null. */
export type Combatant = Fields &
  Common<
    AnyCombatant,
    { conditions: (Fields & Common<AnyCombatant["conditions"][number]>)[]; sheet: Sheet | null }
  >;
export type Prompt = NonNullable<AnyView["prompt"]>;
export type RollRequest = NonNullable<Prompt["roll"]>;
export type MeleeArea = Schemas["SwordWorldMeleeAreaView"];
export type View = Fields &
  Common<AnyView, { ruleset: string; combatants: Combatant[]; melee_areas: MeleeArea[]; options: Fields }>;
export type Initiative = Answer<"/v1/fights/{fight}/initiative">;
export type Grid = Common<Answer<"/v1/fights/{fight}/grid">>;

export type Command = Fields & { type: string; actor?: string; faces?: number[]; entropy?: string };
export type FightEvent = Fields & { type: string };
export type Roll = AnyCommit["rolls"][number];

/** A receipt, a line of history, and a message of the feed. */
export type Commit = Common<AnyCommit, { command: Command | null; events: FightEvent[]; view?: View }>;

/** `command` is complete, and stays so with another of `targets` or `cells` in the field `choose`. */
export type Offer = Common<AnyActions["actions"][number], { command: Command }>;
export type Actions = Common<AnyActions, { actions: Offer[] }>;

export type Forecast = Answer<"/v1/fights/{fight}/preview", "post">;
export type Affected = Forecast["targets"][number];
export type Odds = NonNullable<Affected["odds"]>;

export type Description = Answer<"/v1/fights/{fight}/descriptions">["entries"][number];
export type LogEntry = Answer<"/v1/fights/{fight}/log">["entries"][number];
export type Explanation = Answer<"/v1/fights/{fight}/commits/{version}/explanation">;
export type CorrectionPreview = Answer<"/v1/fights/{fight}/correction-preview", "post">;
export type FightOrigin = Answer<"/v1/fights/{fight}/origin">;

// The rest are the client's own.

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
  /** Present if seeds were replaced unrevealed: at which commit, and how many open dice they had given. */
  abandoned?: { version: number; dice: number }[];
};
