// What the GM most likely does next, by where the fight stands.

import { newFight } from "../lobby/new_fight.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { addCombatants } from "./adding.js";
import { askCommand, openStartingCells } from "./commands.js";
import { Unlooted } from "./unlooted.js";

/** @import { Scene } from "../types.js" */

/** @param {Scene} scene */
export function closeFight({ fight, head, rules, send }) {
  const warning = t("A closed fight never reopens. Its open dice can then be checked by everyone.");
  const unlooted = html`<${Unlooted} fight=${fight} view=${head} />`;
  return confirmFirst(rules.term("CloseFight"), warning, () => send({ type: "CloseFight" }), unlooted);
}

/** @param {{scene: Scene, onDraw: () => void}} props */
export function NextSteps({ scene, onDraw }) {
  const { head, rules, session } = scene;
  const command = (/** @type {string} */ type) =>
    button(rules.term(type), () => askCommand(scene, type), "primary");
  const next = button(t("Next fight with this party"), () => newFight(session, scene), "primary");
  const steps = {
    setup: [
      button(t("Add combatants"), () => addCombatants(scene)),
      button(t("Draw the map"), onDraw),
      head.combatants.some(({ seat }) => seat) &&
        button(rules.term("SetStartingCells"), () => openStartingCells(scene)),
      command("StartFight"),
    ],
    running: head.paused ? [command("Continue")] : [],
    ended: [button(rules.term("CloseFight"), () => closeFight(scene)), next],
    closed: [next],
  };
  return html`<div class="row steps">${steps[head.status]}</div>`;
}
