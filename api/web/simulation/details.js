// What becomes of each combatant in a simulation, and what the simulation left out.

import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { chance, mean } from "./figures.js";
import { bar } from "./plots.js";

/** @import { Scene } from "../types.js" */
/** @import { Report } from "./types.js" */

// Any less would read as 0.0.
const LEAST_SHOWN = 0.05;

/** @param {Scene} scene @param {string} resource */
function resourceName({ rules }, resource) {
  return resource === "mp" ? "MP" : rules.thing(resource.slice(resource.indexOf(":") + 1));
}

/** @param {{scene: Scene, report: Report}} props */
export function Combatants({ scene, report: { combatants } }) {
  const most = Math.max(...combatants.flatMap((each) => [each.damage_dealt.high, each.damage_taken.high]));
  const heads = [label("combatant"), t("Falls"), t("Dies"), t("Deals"), t("Takes"), t("Spends")];
  const rows = combatants.map(
    ({ name, side, falls, dies, damage_dealt: dealt, damage_taken: taken, spent }) => html`<tr class=${side}>
      <th scope="row">${name}</th>
      ${[falls, dies].map((estimate) => html`<td>${chance(estimate)}${bar(estimate, 1)}</td>`)}
      ${[dealt, taken].map((estimate) => html`<td>${mean(estimate)}${bar(estimate, most)}</td>`)}
      <td>${spent.filter(({ amount }) => Math.abs(amount.value) >= LEAST_SHOWN).map(({ resource, amount }) => html`<div>${resourceName(scene, resource)} ${mean(amount)}</div>`)}</td>
    </tr>`,
  );
  return html`<h3>${t("Each combatant, in an average fight")}</h3>
    <div class="table" tabindex="0"><table class="fates">
      <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table></div>`;
}

/** @param {{scene: Scene, report: Report}} props */
export function Reminders({ scene, report: { reminders, combatants } }) {
  if (reminders.length === 0) return null;
  // The report leaves out those who had already fallen, and the view those whom the simulation added.
  const names = new Map([...scene.view.combatants, ...combatants].map(({ id, name }) => [id, name]));
  return html`<div class="left-out">
    <h3>${t("Only reminders, so not played")}</h3>
    <ul>${reminders.map(
      ({ id, partly, combatants: owners }) => html`<li>
        ${scene.rules.thing(id)} <span class="muted">${owners.map((each) => names.get(each) ?? each).join(t(", "))}</span>
        ${partly && html` <span class="tag">${t("its other effects were played")}</span>`}
      </li>`,
    )}</ul>
  </div>`;
}
