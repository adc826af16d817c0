// What can be done with a result: make a variant real, or watch one of the runs.

import { newKey } from "../../clients/js/transport.js";
import { go } from "../address.js";
import { Labelled, NumberInput } from "../forms/inputs.js";
import { usualReason } from "../gm/commands.js";
import { button } from "../ui/button.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { winnerNames } from "./figures.js";

/** @import { Scene } from "../types.js" */
/** @import { Column, Result } from "./types.js" */
/** @typedef {{scene: Scene, result: Result, column: Column, close: () => void}} Props */

// Reasons that the GM did not write. A stored result may hold either.
const SIMULATORS_REASONS = ["GM's ruling", "Balancing the encounter"];

/** The changes go in as one commit, so one Undo takes them back. @param {Props} props */
export function Apply({ scene, result, column: { report }, close }) {
  if (report.changes.length === 0) return null;
  const batch = { type: "Batch", commands: report.changes.map(inGmsWords) };
  const isCurrent = result.at >= scene.playVersion && scene.head.status !== "closed";
  async function apply() {
    if (await scene.send(batch, scene.head.version)) close();
  }
  async function fork() {
    const { id, version } = await scene.fight.fork(result.at);
    await scene.session.ransen.fight(id).send(batch, { expectedVersion: version });
    close();
    go({ fight: id });
  }
  return html`<div class="row">
    ${isCurrent && button(t("Apply to this fight"), apply, "primary")}
    ${button(t("Try it in a fork"), fork)}
  </div>
  ${isCurrent && html`<p class="muted">${t("Players see an applied change in the log like any edit of yours, but not why you made it.")}</p>`}`;
}

/** Players read a ruling's reason, so it is the same as on any other edit. @param {Record<string, unknown>} change */
function inGmsWords(change) {
  return SIMULATORS_REASONS.includes(String(change.reason)) ? { ...change, reason: usualReason() } : change;
}

/** @param {Props & {path: string}} props */
export function Replays({ scene, result, column: { report, variant }, path, close }) {
  const [number, setNumber] = useState(/** @type {number | undefined} */ (1));
  /** @param {number} run */
  async function open(run) {
    const request = { json: { run, variant }, key: newKey() };
    const { id } = await scene.fight.transport.json("POST", `${path}/replays`, request);
    close();
    go({ fight: id, at: result.at });
  }
  const kinds = /** @type {const} */ ([
    ["typical", t("A typical fight")],
    ["worst", t("The worst fight")],
    ["best", t("The best fight")],
  ]);
  const lines = kinds.map(([kind, name]) => {
    const { run, winner, rounds, pcs_fallen: fallen } = report.examples[kind];
    const how = t("{outcome}, in round {rounds}. PCs who fell: {fallen}.", {
      outcome: winnerNames()[winner],
      rounds,
      fallen,
    });
    return html`<li>${button(name, () => open(run), "small")}<span class="grow muted">${how}</span></li>`;
  });
  return html`<h3>${t("Open as a replay")}</h3>
    <ul class="list">${lines}</ul>
    <div class="row any-run">
      <${Labelled} label=${t("Any fight, by its number")}><${NumberInput} min="1" max=${result.runs} value=${number}
        onChange=${setNumber} /><//>
      ${button(t("Open it"), () => open(number ?? 1), "small")}
    </div>`;
}
