// Sending a command, and asking for physical dice as the server needs them.

import { sendPastAsides } from "../../clients/js/asides.js";
import { NumbersInput } from "../forms/inputs.js";
import { Form, openDialog } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { checkedFaces, howToType } from "./faces.js";

/** @import { Command, RollRequest, Scene } from "../types.js" */

const PUT_AWAY = new Error("The dice were put away.");

/**
 * @param {Pick<Scene, "fight" | "rules" | "nameOf">} scene @param {Command} command
 * @param {number} [expectedVersion] Left out for what does not depend on the board that was seen.
 */
export async function send({ fight, rules, nameOf }, command, expectedVersion) {
  /** @param {RollRequest} roll */
  async function dice(roll) {
    const title = [roll.combatant && nameOf(roll.combatant), rules.term(roll.purpose)].filter(Boolean);
    const faces = await openDialog(
      title.join(": "),
      (close) => html`<${Faces} roll=${roll} close=${close} />`,
    );
    if (!faces) throw PUT_AWAY;
    return faces;
  }
  try {
    return await sendPastAsides(fight, command, { expectedVersion: expectedVersion ?? null, dice });
  } catch (error) {
    if (error === PUT_AWAY) return null;
    throw error;
  }
}

/** @param {{roll: RollRequest, close: (faces: number[]) => void}} props */
function Faces({ roll, close }) {
  const [typed, setTyped] = useState(/** @type {number[] | undefined} */ (undefined));
  const submit = () => close(checkedFaces(roll, typed));
  return html`<${Form} action=${t("Use these")} onSubmit=${submit}>
    <p class="dice-call">${roll.count}D${roll.sides}</p>
    <label class="field">
      <span>${howToType()}</span>
      <${NumbersInput} required onChange=${setTyped} />
    </label>
  <//>`;
}
