// Who goes on to the next fight, and with which conditions.

import { wholeHp } from "../board/tokens.js";
import { Checkbox } from "../forms/inputs.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Combatant, Scene } from "../types.js" */
/** @typedef {{party: string[], leftBehind: Map<string, string[]>}} Going `leftBehind` has conditions, by combatant. */

/** @param {Combatant} combatant */
export function inParty({ pc, seat, side }) {
  return pc || seat !== null || side === "friendly";
}

/** @param {string[]} ids @param {string} id @param {boolean} wanted */
function withOrWithout(ids, id, wanted) {
  return wanted ? [...ids, id] : ids.filter((each) => each !== id);
}

/** @param {{earlier: Scene, value: Going, onChange: (changes: Partial<Going>) => void}} props */
export function Party({ earlier: { head, rules }, value: { party, leftBehind }, onChange }) {
  /** @param {Combatant} combatant */
  function member(combatant) {
    const { id, name, conditions } = combatant;
    const { hp, maxHp } = wholeHp(combatant);
    const left = leftBehind.get(id) ?? [];
    const tick = (/** @type {boolean} */ goes) => onChange({ party: withOrWithout(party, id, goes) });
    /** @param {string} condition */
    const keeping = (
      condition,
    ) => html`<${Checkbox} label=${rules.thing(condition)} checked=${!left.includes(condition)}
      onChange=${(/** @type {boolean} */ kept) => onChange({ leftBehind: new Map(leftBehind).set(id, withOrWithout(left, condition, !kept)) })} />`;
    const ofWholeBody = conditions.filter(({ part }) => !part).map((condition) => condition.id);
    return html`<li class="checks" role="group" aria-label=${name}>
      <strong><${Checkbox} label=${`${name} (HP ${hp}/${maxHp})`} checked=${party.includes(id)} onChange=${tick} /></strong>
      ${party.includes(id) && ofWholeBody.map(keeping)}
    </li>`;
  }
  return html`<ul>${head.combatants.filter(inParty).map(member)}</ul>
    <p class="muted">${t("They keep their HP, MP, pack, seats and ticked conditions. “{name}” is closed for good.", { name: head.name })}</p>`;
}
