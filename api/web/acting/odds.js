// A preview in words and figures. The Owlbear extension and the editor of abilities share this.

import { html } from "../vendor/libraries.js";
import { percent, sharedTerm, t } from "../words/language.js";
import { partName } from "../words/vocabulary.js";
import { combatantIn } from "./offers.js";

/** @import { Forecast, Odds, View, Vocabulary } from "../types.js" */

/** @param {{words: Vocabulary, view: View, forecast: Forecast, aim?: string}} props */
export function Outlook({
  words,
  view,
  aim,
  forecast: { cost_m: metres, cost_mp: mp, pace, flees, targets },
}) {
  const stopped = aim && targets.length > 0 && targets.every(({ combatant }) => combatant !== aim);
  const facts = [
    stopped && t("Someone else is in the way"),
    metres !== null && `${metres} m`,
    pace && words.term(pace),
    mp && `MP ${mp}`,
    flees && t("Leaves the fight"),
  ].filter(Boolean);
  const lines = targets.map(({ combatant, part, chance, odds }) => {
    const who = combatantIn(view, combatant);
    const name = (who?.name ?? combatant) + (part ? ` (${partName(part, who)})` : "");
    return html`<${OddsLine} name=${name} chance=${chance} odds=${odds} />`;
  });
  return html`${facts.length > 0 && html`<p class="facts">${facts.join(" · ")}</p>`}${lines}
    <${Estimated} odds=${targets.map(({ odds }) => odds)} />`;
}

/** @param {{name: string, odds: Odds | null, chance?: number}} props */
export function OddsLine({ name, odds, chance = 1 }) {
  const harms = odds?.expected_damage !== 0;
  const figures = [
    [t("struck"), chance < 1 ? percent(chance) : null],
    [harms ? t("hit") : sharedTerm("success"), odds && percent(odds.hit)],
    [t("critical"), odds?.critical ? percent(odds.critical) : null],
    [t("fells"), odds?.fell && harms ? percent(odds.fell) : null],
    [t("mean damage"), harms && odds?.expected_damage?.toFixed(1)],
  ];
  const about = odds?.samples ? "≈" : "";
  return html`<p class="odds">
    <strong>${name}</strong>
    ${figures.map(([what, figure]) => figure && html`<span>${what} <b>${about}${figure}</b></span>`)}
    ${!odds && html`<span>${t("no odds to show")}</span>`}
  </p>`;
}

/** Says so if any of the odds were sampled. @param {{odds: (Odds | null | undefined)[]}} props */
export function Estimated({ odds }) {
  const samples = odds.find((each) => each?.samples)?.samples;
  return samples
    ? html`<p class="muted">${t("≈ Estimated from {samples} trial runs.", { samples })}</p>`
    : null;
}
