// The dice box, and applying what it rolled to a combatant or a part.

import { Labelled, NumberInput, Select, TextInput } from "../forms/inputs.js";
import { Form, openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { partName } from "../words/vocabulary.js";

/** @import { Scene } from "../types.js" */

/** @param {{scene: Scene}} props */
export function FreeRoll({ scene }) {
  const [formula, setFormula] = useState("");
  /** @param {SubmitEvent} event */
  function roll(event) {
    event.preventDefault();
    attempt(() => scene.send({ type: "RollDice", formula }));
  }
  return html`<form class="row free-roll" onSubmit=${roll}>
    <${TextInput} required maxlength="200" placeholder="2D6+3>=10, K20+5@10" aria-label=${t("Dice to roll")}
      autocapitalize="off" value=${formula} onChange=${setFormula} />
    <button class="small">${t("Roll")}</button>
  </form>`;
}

/** @param {Scene} scene @param {number} version The roll's commit. @param {number} total */
export function applyRoll(scene, version, total) {
  return openDialog(
    t("Apply {total}", { total }),
    (/** @type {() => void} */ close) => html`<${Applying} ...${{ scene, version, total, close }} />`,
  );
}

/** Each combatant, or each of its parts, as the JSON of a command's fields. @param {Scene} scene */
function bodies({ view }) {
  return view.combatants.flatMap((who) => {
    const parts = /** @type {{id: string}[]} */ (who.parts ?? []);
    if (parts.length === 0) return [{ value: JSON.stringify({ combatant: who.id }), label: who.name }];
    return parts.map(({ id }) => ({
      value: JSON.stringify({ combatant: who.id, part: id }),
      label: `${who.name} (${partName(id, who)})`,
    }));
  });
}

/** @param {{scene: Scene, version: number, total: number, close: () => void}} props */
function Applying({ scene, version, total, close }) {
  const [body, setBody] = useState("");
  const [kind, setKind] = useState("damage");
  const [less, setLess] = useState(/** @type {number | undefined} */ (undefined));
  const amount = Math.max(total - (less ?? 0), 0);
  async function submit() {
    // Players read the reason, and the roll may be secret.
    const reason = t("By the roll of #{version}", { version });
    const difference = kind === "damage" ? -amount : amount;
    await scene.send({ type: "ChangeHp", ...JSON.parse(body), difference, reason });
    close();
  }
  const kinds = [
    { value: "damage", label: t("As damage") },
    { value: "healing", label: t("As healing") },
  ];
  const action = kind === "damage" ? t("Take {amount} HP", { amount }) : t("Restore {amount} HP", { amount });
  return html`<${Form} action=${action} onSubmit=${submit}>
    <${Labelled} label=${t("To whom")}><${Select} required none="" choices=${bodies(scene)} value=${body}
      onChange=${setBody} /><//>
    <div class="fields pairs">
      <${Labelled} label=${t("How it counts")}><${Select} choices=${kinds} value=${kind} onChange=${setKind} /><//>
      <${Labelled} label=${t("Less, such as defense")}><${NumberInput} min="0" value=${less} onChange=${setLess} /><//>
    </div>
  <//>`;
}
