// What the simulator answers.

import type { Answer } from "../types.js";

export type Job = Answer<"/v1/fights/{fight}/simulations/{simulation}">;
export type Result = NonNullable<Job["result"]>;
export type Report = Result["variants"][number];
export type Balanced = NonNullable<Result["balance"]>;
export type Estimate = Report["rounds"];
export type WinChances = NonNullable<Job["win_chances"]>;
export type Swing = NonNullable<WinChances["contested"]>;

/** One of the reports that are shown side by side. The fight as it stands has no `variant`. */
export type Column = { title: string; report: Report; variant?: number };
