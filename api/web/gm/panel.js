// The GM's tab: everything that is not about one combatant.

import { rewind } from "../audit/corrections.js";
import { ContentEditor } from "../lobby/content.js";
import { newFight } from "../lobby/new_fight.js";
import { Seats } from "../lobby/seats.js";
import { button } from "../ui/button.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { addCombatants } from "./adding.js";
import { askCommand, drawMeleeArea, gmCommands } from "./commands.js";
import { improvise } from "./improvising.js";
import { closeFight } from "./steps.js";

/** @import { Scene, Selecting } from "../types.js" */

// Each of these is reached from where it applies.
const ELSEWHERE = [
  "Continue",
  "Join",
  "EditMap",
  "LoadContent",
  "CloseFight",
  "DiscloseFight",
  "SettleDispute",
  "Redo",
  "Undo",
  "Batch",
  "SetStartingCells",
  "SupplyDice",
  "ApproveClaims",
  "VetoClaims",
  "ExpirePrompt",
  "CancelPrompt",
];

/** @param {Selecting} props */
export function GmPanel({ scene, selected, onDraw }) {
  const { head, rules, session, live } = scene;
  if (!live) return html`<p class="muted">${t("Go back to now to run the fight.")}</p>`;
  const open = head.status !== "closed";
  const others = gmCommands(scene).filter(({ type, aboutOne }) => !aboutOne && !ELSEWHERE.includes(type));
  return html`${
    open &&
    html`<h3>${t("Set the scene")}</h3>
      <div class="row">
        ${button(t("Add combatants"), () => addCombatants(scene))}
        ${button(t("Draw the map"), onDraw)}
        ${button(t("Invite players"), () => invite(scene))}
        ${button(t("Spells, items and tables"), () => editContent(scene))}
      </div>
      <h3>${t("Rule")}</h3>
      <p class="muted">${t("For HP, conditions and the like, select a combatant.")}</p>
      <div class="row">${others.map(({ type }) => button(rules.term(type), () => rule(scene, type, selected)))}</div>`
  }
    <h3>${t("Finish")}</h3>
    <div class="row">
      ${open && button(rules.term("CloseFight"), () => closeFight(scene))}
      ${!open && !head.disclosed && button(rules.term("DiscloseFight"), () => disclose(scene))}
      ${button(t("Next fight with this party"), () => newFight(session, scene))}
    </div>`;
}

/** @param {Scene} scene @param {string} type @param {string | null} selected */
function rule(scene, type, selected) {
  if (type === "Improvise") return improvise(scene, selected);
  if (type === "Rewind") return rewind(scene, scene.head.version);
  if (type === "SetMeleeArea") return drawMeleeArea(scene);
  const door = { door: scene.head.map.doors?.at(0)?.id, state: "open" };
  return askCommand(scene, type, {}, type === "SetDoor" ? door : {});
}

/** @param {Scene} scene */
async function invite({ session, fight, reloadSeats }) {
  await openDialog(t("Seats"), () => html`<${Seats} session=${session} fight=${fight.id} />`, "wide");
  reloadSeats();
}

/** The editor brings each change into the open fights as it is saved. @param {Scene} scene */
async function editContent(scene) {
  const { session, rules } = scene;
  const body = () => html`<${ContentEditor} session=${session} ruleset=${rules.id} />`;
  await openDialog(t("Spells, items and tables"), body, "wide");
  scene.reloadRules();
}

/** @param {Scene} scene */
function disclose({ rules, send }) {
  const warning = t(
    "Everyone at the table will see hidden combatants, concealed sheets and secret dice, for good.",
  );
  return confirmFirst(rules.term("DiscloseFight"), warning, () => send({ type: "DiscloseFight" }));
}
