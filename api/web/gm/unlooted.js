// Warns of the monsters that nobody has looted, before their fight is closed.

import { useLoad } from "../ui/loading.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Fight, View } from "../types.js" */

/** Those whom the server still offers to a winner to loot. @param {Fight} fight @param {View} view */
async function unlootedIn(fight, view) {
  if (view.status !== "ended") return [];
  const winners = view.combatants.filter(({ side, state }) => side === view.winner && state === "active");
  for (const { id } of winners) {
    const { actions } = await fight.actions(id);
    const targets = actions.flatMap(({ command, targets }) => (command.type === "Loot" ? targets : []));
    if (targets.length > 0) return view.combatants.filter((each) => targets.includes(each.id));
  }
  return [];
}

/** @param {{fight: Fight, view: View}} props */
export function Unlooted({ fight, view }) {
  const { value: unlooted = [] } = useLoad(() => unlootedIn(fight, view), [view]);
  if (unlooted.length === 0) return null;
  const names = unlooted.map(({ name }) => name).join(t(", "));
  return html`<p class="callout">${t("Not looted yet: {names}. Nobody can loot once the fight is closed.", { names })}</p>`;
}
