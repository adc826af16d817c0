// A modifier that a player claims for one action, with a reason.

import { Labelled, NumberInput, Select, TextInput } from "../forms/inputs.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Scene } from "../types.js" */
/** @typedef {{stat: string, value: number, reason: string}} Claim */

// The server refuses a blank reason in plain words, so an unfinished claim is never dropped in silence.
const NO_REASON = " ";

/** @param {{scene: Scene, claims?: Claim[], onChange: (claims: Claim[] | undefined) => void}} props */
export function ClaimInput({ scene: { session, view, rules }, claims: [claim] = [], onChange }) {
  if (session.isGm || view.options.player_claims === "forbid") return null;
  const stats = rules.stats.filter((stat) => !stat.endsWith(":"));
  if (!claim) {
    const begin = () => onChange([{ stat: stats[0], value: 1, reason: NO_REASON }]);
    return html`<button class="small quiet" onClick=${begin}>${t("Claim a modifier")}</button>`;
  }
  const change = (/** @type {Partial<Claim>} */ fields) => onChange([{ ...claim, ...fields }]);
  return html`<div class="row claim">
    <${Labelled} label=${rules.term("stat")}>
      <${Select} choices=${stats.map((value) => ({ value, label: rules.term(value) }))} value=${claim.stat}
        onChange=${(/** @type {string} */ stat) => change({ stat })} />
    <//>
    <${Labelled} label=${rules.term("value")}>
      <${NumberInput} value=${claim.value || null} onChange=${(value = 0) => change({ value })} />
    <//>
    <${Labelled} label=${rules.term("reason")}>
      <${TextInput} maxlength="120" value=${claim.reason.trimStart()}
        onChange=${(/** @type {string} */ reason) => change({ reason: reason || NO_REASON })} />
    <//>
    <button class="small quiet" onClick=${() => onChange(undefined)}>${t("No claim")}</button>
  </div>`;
}
