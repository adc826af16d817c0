// Contesting a commit, and the GM's answers: a verdict, with a rewind, a redo or another ruling.

import { ask } from "../forms/ask.js";
import { Fields } from "../forms/fields.js";
import { sceneHints } from "../forms/hints.js";
import { Labelled, NumbersInput, Select, TextInput } from "../forms/inputs.js";
import { blank, variantsOf } from "../forms/schema.js";
import { formOf } from "../gm/commands.js";
import { Form, openDialog } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";

/** @import { Command, Explanation, RulingEntry, Scene } from "../types.js" */

// A whole sheet is corrected from the combatant's own panel.
const NOT_FROM_HERE = ["EditCombatant", "CancelPrompt"];

/** @param {Scene} scene @param {number} version */
export function raiseDispute(scene, version) {
  return ask({
    title: t("Dispute #{version}", { version }),
    help: t("Everyone sees this, and the GM's verdict. Play goes on meanwhile."),
    action: t("Raise the dispute"),
    schema: formOf(scene, "RaiseDispute", ["version"]),
    hints: sceneHints(scene),
    submit: (fields) => scene.send({ ...fields, type: "RaiseDispute", version }),
  });
}

/** @param {Scene} scene @param {Explanation} contested */
export function redo(scene, contested) {
  const title = `${scene.rules.term("Redo")}: #${contested.version}`;
  return openDialog(
    title,
    (close) => html`<${Deciding} scene=${scene} contested=${contested} close=${close} />`,
  );
}

/** @param {Scene} scene @param {RulingEntry} dispute */
export async function settle(scene, dispute) {
  const contested = await scene.fight.explanation(Number(dispute.target), language());
  return openDialog(t("Verdict on #{target}", { target: dispute.target }), (close) => {
    return html`<${Deciding} scene=${scene} contested=${contested} dispute=${dispute} close=${close} />`;
  });
}

/** @param {Scene} scene @param {string} type @param {number} version @returns {Command} */
function correctionOf(scene, type, version) {
  if (type === "Rewind") return { type, to_version: version - 1 };
  if (type === "Redo") return { type, version };
  return { .../** @type {object} */ (blank(formOf(scene, type, ["reason"]))), type };
}

/** @param {{scene: Scene, contested: Explanation, dispute?: RulingEntry, close: () => void}} props */
function Deciding({ scene, contested, dispute, close }) {
  const { rules, head } = scene;
  const [verdict, setVerdict] = useState("upheld");
  const [reason, setReason] = useState("");
  const [correction, correct] = useState(dispute ? null : correctionOf(scene, "Redo", contested.version));
  const corrects = !dispute || (verdict === "overturned" && head.status !== "closed");
  async function submit() {
    const ruling = corrects && correction ? { ...correction, reason } : undefined;
    const settlement = {
      type: "SettleDispute",
      dispute: dispute?.version,
      verdict,
      reason,
      correction: ruling,
    };
    await scene.send(dispute || !ruling ? settlement : ruling);
    close();
  }
  const verdicts = [
    { value: "upheld", label: t("The result stands") },
    { value: "overturned", label: t("The result was wrong") },
  ];
  const types = Object.keys(variantsOf(rules.commands.SettleDispute.properties?.correction ?? {}));
  const choices = types
    .filter((type) => !NOT_FROM_HERE.includes(type))
    .map((value) => ({ value, label: rules.term(value) }));
  const choose = (/** @type {string} */ type) =>
    correct(type ? correctionOf(scene, type, contested.version) : null);
  return html`<${Form} action=${dispute ? t("Give the verdict") : t("Apply")} onSubmit=${submit}>
    <p class="muted">${contested.chat}</p>
    ${
      dispute &&
      html`<blockquote>${dispute.by.name}: ${dispute.text}</blockquote>
      <${Labelled} label=${rules.term("verdict")}><${Select} choices=${verdicts} value=${verdict}
        onChange=${setVerdict} /><//>`
    }
    ${
      dispute &&
      corrects &&
      html`<${Labelled} label=${rules.term("correction")}>
      <${Select} choices=${choices} none="—" value=${correction?.type} onChange=${choose} />
    <//>`
    }
    ${
      corrects &&
      correction &&
      html`<${Correction} key=${correction.type} scene=${scene} contested=${contested}
      correction=${correction} onChange=${correct} />`
    }
    <${Labelled} required label=${rules.term("reason")}><${TextInput} required value=${reason}
      onChange=${setReason} /><//>
  <//>`;
}

/** @param {{scene: Scene, contested: Explanation, correction: Command, onChange: (command: Command) => void}} props */
function Correction({ scene, contested, correction, onChange }) {
  const changes = /** @type {{roll: number, faces: number[]}[]} */ (correction.changes ?? []);
  /** @param {number} roll @param {number[]} [faces] */
  function change(roll, faces) {
    const others = changes.filter((each) => each.roll !== roll);
    const differs = faces && String(faces) !== String(contested.rolls[roll].faces);
    onChange({ ...correction, changes: differs ? [...others, { roll, faces }] : others });
  }
  const schema = formOf(scene, correction.type, ["reason", "version", "changes"]);
  const rolls = correction.type === "Redo" ? contested.rolls : [];
  return html`${rolls.map(
    ({ text, faces }, roll) => html`<${Labelled} label=${text}>
      <${NumbersInput} value=${faces} onChange=${(/** @type {number[]} */ typed) => change(roll, typed)} />
    <//>`,
  )}
    <${Fields} schema=${schema} value=${correction} hints=${sceneHints(scene)} onChange=${onChange} />`;
}
