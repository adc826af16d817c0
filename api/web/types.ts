// What the page's modules hand to each other.

import type * as Api from "../clients/js/index.js";

export type * from "../clients/js/index.js";

export type Markup = import("preact").ComponentChildren;
export type Words = Record<Api.Language, string>;
export type Choice = { value: string; label: string };

export type Schema = {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string;
  const?: string;
  enum?: (string | number | boolean)[];
  default?: unknown;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  title?: string;
  /** It takes a whole number or a formula. */
  "x-quantity"?: boolean;
  /** It takes an id, or an object with that id and more. */
  "x-or-object"?: boolean;
  "x-label"?: string;
  /** The field whose hint it takes, if that is not its own name. */
  "x-hint"?: string;
  "x-gm-only"?: boolean;
  "x-statuses"?: Api.Status[];
};

export type RulesetSummary = Omit<
  Api.Answer<"/v1/rulesets">["rulesets"][number],
  "example" | "example_ja"
> & {
  example: Api.NewFight;
  example_ja: Api.NewFight;
};

export type Entry = Api.Fields & { id: string; name?: string; name_ja?: string };
export type Content = Record<string, Entry[]>;

/** A seat at a table. */
export type Session = {
  ransen: Api.Ransen;
  token: string;
  me: Api.Me;
  isGm: boolean;
  table: Api.Table;
  tableName: string;
  rulesets: RulesetSummary[];
  publicUrl: string | null;
};

export type Vocabulary = {
  terms: Map<string, string>;
  names: Map<string, string>;
  knows: (word: string) => boolean;
  /** A word of the rules: a command, a stat, a field. */
  term: (word: string) => string;
  /** A word that has its own meaning in one place, such as `hit` as the moment that a trigger is `on`. */
  sense: (where: string, word: string) => string;
  /** What an ability, spell, item or condition does, if this seat may know. */
  about: (id: string, section?: string) => Api.Description | undefined;
  /** The name of a spell, item or condition, or of something on its owner's sheet. */
  thing: (id: string, owner?: Api.Combatant) => string;
};

/** What the server says of one ruleset. `content` is empty for all but the GM. */
export type Rules = RulesetSummary &
  Vocabulary & {
    session: Session;
    commands: Record<string, Schema>;
    sheet: Schema;
    options: Schema;
    contentSchema: Schema;
    content: Content;
    gist: (rule: string) => string;
  };

/** `closed` choices are all that a field may hold; others are suggestions, to pick by name if `listed`. */
export type Hint = { choices: Choice[]; closed: boolean; listed?: boolean };
export type Hints = {
  term: (word: string) => string;
  sense: Vocabulary["sense"];
  hint: (field: string) => Hint | null | undefined;
  /** The hints for the fields of one object. The rest are of such hints. */
  within?: (schema: Schema, value?: Api.Fields) => Hints;
  /** Whether an empty field waits under "More" until it is asked for. */
  isRare?: (field: string) => boolean;
  caption?: (field: string) => string | undefined;
  /** A field's own editor, in place of the one that its schema gives. */
  body?: (field: FieldProps) => Markup;
};

export type FieldProps = {
  name: string;
  schema: Schema;
  // biome-ignore lint/suspicious/noExplicitAny: its shape is whatever `schema` says
  value: any;
  required: boolean;
  hints: Hints;
  onChange: (value: unknown) => void;
};

/** A fight on screen. `view` is the moment shown, which is `head` while `live`. */
export type Scene = {
  session: Session;
  rules: Rules;
  fight: Api.Fight;
  head: Api.View;
  view: Api.View;
  live: boolean;
  /** The latest version that changed the game. A free roll or a new dispute does not. */
  playVersion: number;
  seats: Api.Seat[];
  reloadSeats: () => void;
  reloadRules: () => void;
  /** Shows the reminders of a turn that is on offer. */
  remindAhead: (coming: { combatant: string; ability: string; text: string }[]) => void;
  /** Shows a past version, or with null the present. */
  setAt: (version: number | null) => void;
  nameOf: (id: string) => string;
  commands: (combatant: Api.Combatant) => boolean;
  /** Null if the sender put the dice away. */
  send: (command: Api.Command, expectedVersion?: number) => Promise<Api.Commit | null>;
};

export type Point = [x: number, y: number];

export type Selecting = {
  scene: Scene;
  selected: string | null;
  /** Whose sheet is in sight. On a phone a sheet covers the dock, so that may be nobody's. */
  reading: string | null;
  /** Selects someone, and brings their sheet into sight. */
  select: (id: string | null) => void;
  /** Selects someone to play or place, and keeps the dock in sight. */
  selectToPlay: (id: string | null) => void;
  onDraw: () => void;
};

export type LibraryEntry = { id: string; ruleset: string; name: string; sheet: Api.Sheet; seat?: string };

export type RulingEntry = Api.Answer<"/v1/tables/{table}/rulings">["entries"][number];
