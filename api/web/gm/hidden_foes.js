// Tells the GM why a fight goes on when the players think that they have won.

import { button } from "../ui/button.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { askCommand } from "./commands.js";

/** @import { Scene } from "../types.js" */

/** @param {{scene: Scene}} props */
export function HiddenFoes({ scene }) {
  const { head, live, session, rules, send } = scene;
  if (!session.isGm || !live || head.status !== "running") return null;
  const foes = head.combatants.filter(({ side }) => side === "hostile");
  const standing = foes.filter(({ state }) => state === "active");
  // While no foe has fallen, it is an ambush that has yet to be sprung.
  if (standing.length === 0 || standing.length === foes.length || standing.some(({ hidden }) => !hidden))
    return null;
  const names = standing.map(({ name }) => name).join(t(", "));
  const commands = standing.map(({ id }) => ({ type: "Reveal", combatant: id }));
  return html`<p class="row warning">
    <span class="grow">${t("Only hidden foes keep this fight open: {names}. Players are not told.", { names })}</span>
    ${button(rules.term("Reveal"), () => send({ type: "Batch", commands }), "small")}
    ${button(rules.term("EndFight"), () => askCommand(scene, "EndFight", {}, { winner: "friendly" }), "small")}
  </p>`;
}
