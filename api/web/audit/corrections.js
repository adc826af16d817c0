// The GM's dialog for a correction: a rewind, a redo, or a verdict with any ruling.

import { Problem } from "../../clients/js/index.js";
import { Fields } from "../forms/fields.js";
import { sceneHints } from "../forms/hints.js";
import { Labelled, NumbersInput, Select, TextInput } from "../forms/inputs.js";
import { blank, variantsOf } from "../forms/schema.js";
import { formOf, usualReason } from "../gm/commands.js";
import { Form, openDialog } from "../ui/dialog.js";
import { useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { Preview, usePreview } from "./preview.js";

/** @import { Command, Explanation, RulingEntry, Scene } from "../types.js" */
/** @typedef {{version: number, roll: number, faces: number[]}} ChangedDie */
/** @typedef {{scene: Scene, start?: Command, contested?: Explanation, dispute?: RulingEntry}} Subject */

// A sheet is edited from its combatant's panel, a prompt is cancelled from the prompt, and Undo has a button.
const NOT_OFFERED = ["EditCombatant", "CancelPrompt", "Undo", "TakeBackMove"];
const GOING_BACK = ["Rewind", "Redo"];

/** @param {string} title @param {Subject} subject */
function open(title, subject) {
  return openDialog(title, (close) => html`<${Correcting} ...${subject} close=${close} />`, "wide");
}

/** @param {Scene} scene @param {Explanation} contested @param {{veto_claims?: boolean}} [fields] */
export function redo(scene, contested, fields = {}) {
  const start = { ...blankCorrection(scene, "Redo", contested.version), ...fields };
  const name = scene.rules.term(fields.veto_claims ? "VetoClaims" : "Redo");
  return open(`${name}: #${contested.version}`, { scene, contested, start });
}

/** Goes back to before a commit. The GM can change which. @param {Scene} scene @param {number} version */
export function rewind(scene, version) {
  return open(scene.rules.term("Rewind"), { scene, start: blankCorrection(scene, "Rewind", version) });
}

/** @param {Scene} scene @param {RulingEntry} dispute */
export async function settle(scene, dispute) {
  const contested = await scene.fight.explanation(Number(dispute.target), language());
  return open(t("Verdict on #{target}", { target: dispute.target }), { scene, contested, dispute });
}

/** @param {Scene} scene @param {string} type @param {number} version @returns {Command} */
function blankCorrection(scene, type, version) {
  if (type === "Rewind") return { type, to_version: Math.max(version - 1, 1) };
  if (type === "Redo") return { type, version, replay: true };
  return { .../** @type {object} */ (blank(formOf(scene, type, ["reason"]))), type };
}

/** @param {Subject & {close: () => void}} props */
function Correcting({ scene, start, contested, dispute, close }) {
  const [verdict, setVerdict] = useState("upheld");
  const [reason, setReason] = useState(dispute ? "" : usualReason());
  const [chosen, choose] = useState(start ?? null);
  const corrects = !dispute || (verdict === "overturned" && scene.head.status !== "closed");
  const correction = corrects ? chosen : null;
  /** @param {string} reason @returns {Command} */
  function commandWith(reason) {
    const ruling = correction ? { ...correction, reason } : undefined;
    if (!dispute && ruling) return ruling;
    return { type: "SettleDispute", dispute: dispute?.version, verdict, reason, correction: ruling };
  }
  const goesBack = correction !== null && GOING_BACK.includes(correction.type);
  const preview = usePreview(scene, goesBack ? commandWith(usualReason()) : null);
  async function submit() {
    // Play that came after the preview would be discarded unseen, so it makes the command conflict.
    const seen = goesBack ? (preview.value?.version ?? scene.head.version) : undefined;
    try {
      if (await scene.send(commandWith(reason), seen)) close();
    } catch (error) {
      if (!(error instanceof Problem && error.code === "version_conflict")) throw error;
      preview.reload();
      throw new Error(t("Play has moved on. Read the result again, and then confirm."));
    }
  }
  const pick = (/** @type {string} */ type) =>
    choose(type && contested ? blankCorrection(scene, type, contested.version) : null);
  return html`<${Form} action=${dispute ? t("Give the verdict") : t("Apply")} onSubmit=${submit}>
    ${contested && html`<p class="muted">${contested.chat}</p>`}
    ${dispute && html`<${Verdict} scene=${scene} dispute=${dispute} verdict=${verdict} onChange=${setVerdict} />`}
    ${dispute && corrects && html`<${Kinds} scene=${scene} type=${correction?.type} onChange=${pick} />`}
    ${correction && html`<${Details} key=${correction.type} scene=${scene} value=${correction} onChange=${choose} />`}
    <${Labelled} required label=${scene.rules.term("reason")}><${TextInput} required value=${reason}
      onChange=${setReason} /><//>
    ${goesBack && html`<${Preview} loaded=${preview} />`}
  <//>`;
}

/** @param {{scene: Scene, dispute: RulingEntry, verdict: string, onChange: (verdict: string) => void}} props */
function Verdict({ scene, dispute, verdict, onChange }) {
  const choices = [
    { value: "upheld", label: t("The result stands") },
    { value: "overturned", label: t("The result was wrong") },
  ];
  return html`<blockquote>${dispute.by.name}: ${dispute.text}</blockquote>
    <${Labelled} label=${scene.rules.term("verdict")}><${Select} choices=${choices} value=${verdict}
      onChange=${onChange} /><//>`;
}

/** @param {{scene: Scene, type?: string, onChange: (type: string) => void}} props */
function Kinds({ scene: { rules }, type, onChange }) {
  const choices = Object.keys(variantsOf(rules.commands.SettleDispute.properties?.correction ?? {}))
    .filter((kind) => !NOT_OFFERED.includes(kind))
    .map((value) => ({ value, label: rules.term(value) }));
  return html`<${Labelled} label=${rules.term("correction")}>
      <${Select} choices=${choices} none="—" value=${type} onChange=${onChange} />
    <//>
    ${!type && html`<p class="muted">${t("Without a correction, the fight stays as it is.")}</p>`}`;
}

/** @param {{scene: Scene, value: Command, onChange: (command: Command) => void}} props */
function Details({ scene, value, onChange }) {
  const schema = formOf(scene, value.type, ["reason", "version", "changes", "veto_claims"]);
  return html`${value.type === "Redo" && html`<${Dice} scene=${scene} redo=${value} onChange=${onChange} />`}
    <${Fields} schema=${schema} value=${value} hints=${sceneHints(scene)} onChange=${onChange} />`;
}

/**
 * Every die of the action, whichever of its commits rolled it.
 * @param {{scene: Scene, redo: Command, onChange: (command: Command) => void}} props
 */
function Dice({ scene, redo, onChange }) {
  const unchanged = { type: "Redo", version: redo.version, reason: usualReason() };
  const action = useLoad(() => scene.fight.previewCorrection(unchanged, language()), [redo.version]);
  const changes = /** @type {ChangedDie[]} */ (redo.changes ?? []);
  const inputs = action.value?.dice.map(({ version, roll, label, sides, faces: kept }) => {
    /** @param {number[]} [faces] */
    function change(faces) {
      const others = changes.filter((each) => each.version !== version || each.roll !== roll);
      const differs = faces && String(faces) !== String(kept);
      onChange({ ...redo, changes: differs ? [...others, { version, roll, faces }] : others });
    }
    return html`<${Labelled} label=${`${label}: ${kept.length}D${sides}`}>
      <${NumbersInput} value=${kept} onChange=${change} />
    <//>`;
  });
  return html`<div class="fields">${inputs}</div>`;
}
