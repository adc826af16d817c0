// The action in hand: its variants, targets and options, the odds, and the button that commits to it.

import { Fields } from "../forms/fields.js";
import { sceneHints } from "../forms/hints.js";
import { isEmpty } from "../forms/schema.js";
import { useKeys } from "../ui/keys.js";
import { ProblemText } from "../ui/notices.js";
import { html, useState } from "../vendor/libraries.js";
import { percent, t } from "../words/language.js";
import { partName } from "../words/vocabulary.js";
import { ClaimInput } from "./claims.js";
import { chosen, combatantIn, openFields, planOf, reachesOnlyAllies, variantName } from "./offers.js";

/** @import { Affected, Fields as Values, Forecast, Offer, Scene } from "../types.js" */
/** @import { Playing } from "./dock.js" */

/** @param {Playing} props */
export function PlanBar({ scene, planning }) {
  const { plan, command, forecast, refusal } = planning;
  const confirm = command && !refusal ? () => planning.send(command) : null;
  const cancel = () => planning.setPlan(null);
  useKeys({ Enter: confirm, Escape: cancel });
  const noFoe = plan?.offer?.command.type === "DeclareAttack" && reachesOnlyAllies(plan.offer, scene.view);
  const placed = scene.nameOf(String(command?.combatant));
  return html`<div class="plan">
    <div class="outlook" aria-live="polite">
      ${!plan?.offer && t("Put {placed} there, as a ruling.", { placed })}
      ${forecast && html`<${Outlook} scene=${scene} forecast=${forecast} aim=${planning.shown?.target} />`}
      <${ProblemText} error=${refusal} gist=${scene.rules.gist} />
      ${!command && !forecast && html`<p class="muted">${noFoe ? t("No foe is in reach.") : t("Pick on the board.")}</p>`}
    </div>
    <div class="row commit">
      <button class="quiet" onClick=${cancel}>${t("Cancel")}</button>
      <button class="primary" disabled=${!confirm} aria-busy=${planning.busy} onClick=${confirm}>
        ${t("Confirm")}<kbd aria-hidden="true">↵</kbd>
      </button>
    </div>
    <div class="choices">
      ${plan?.offer && html`<${Choices} scene=${scene} planning=${planning} offer=${plan.offer} />`}
    </div>
  </div>`;
}

/** @param {Playing & {offer: Offer}} props */
function Choices({ scene, planning, offer }) {
  const { rules } = scene;
  const { plan, setPlan, settings, setSettings } = planning;
  const [unfolded, setUnfolded] = useState(false);
  const siblings = planning.offers.filter(({ command }) => command.type === offer.command.type);
  const { inSight, folded } = openFields(rules, offer, siblings, scene.session.isGm);
  const picked = [plan?.command?.[String(offer.choose)] ?? []].flat();
  const onChange = (/** @type {Values} */ values) => setSettings(changes(values, offer));
  const form = { value: { ...offer.command, ...settings }, hints: sceneHints(scene), onChange };
  /** @param {string} target */
  function pick(target) {
    const toggled = picked.includes(target) ? picked.filter((each) => each !== target) : [...picked, target];
    const several = toggled.length > 0 ? { ...offer.command, targets: toggled } : null;
    setPlan({ offer, command: offer.choose === "targets" ? several : chosen(offer, target) });
  }
  /** The target stays where the other variant reaches it too. @param {Offer} other */
  function vary(other) {
    const target = other.targets.find((each) => picked.includes(each));
    setPlan(
      target ? { offer: other, command: chosen(other, target), cell: plan?.cell } : planOf(other, scene.view),
    );
  }
  const named = siblings.length > 1 || offer.label ? siblings : [];
  return html`<div class="row">
      ${named.map(
        (each) => html`<button class="small" aria-pressed=${each === offer} onClick=${() => vary(each)}>
        ${variantName(rules, each, scene.view) || rules.term(each.command.type)}
      </button>`,
      )}
      ${offer.targets.length > 0 && html`<span class="muted" aria-hidden="true">→</span>`}
      ${offer.targets.map(
        (id) => html`<button class="small" data-target=${id} aria-pressed=${picked.includes(id)}
        onClick=${() => pick(id)}>${scene.nameOf(id)}</button>`,
      )}
      <${Fields} schema=${inSight} ...${form} />
      ${
        !isEmpty(folded) &&
        html`<button class="small quiet" aria-expanded=${unfolded}
        onClick=${() => setUnfolded(!unfolded)}>${t("Options")} ${unfolded ? "▴" : "▾"}</button>`
      }
      ${
        offer.choose !== "to" &&
        html`<${ClaimInput} scene=${scene} claims=${settings.claims}
        onChange=${(/** @type {unknown} */ claims) => setSettings({ ...settings, claims })} />`
      }
    </div>
    ${unfolded && html`<${Fields} schema=${folded} ...${form} />`}`;
}

/** @param {Values} values @param {Offer} offer */
function changes(values, { command }) {
  return Object.fromEntries(Object.entries(values).filter(([field, value]) => value !== command[field]));
}

/** @param {{scene: Scene, forecast: Forecast, aim?: string}} props */
function Outlook({ scene, aim, forecast: { cost_m: metres, cost_mp: mp, pace, flees, targets } }) {
  const stopped = aim && targets.length > 0 && targets.every(({ combatant }) => combatant !== aim);
  const facts = [
    stopped && t("Someone else is in the way"),
    metres !== null && `${metres} m`,
    pace && scene.rules.term(pace),
    mp && `MP ${mp}`,
    flees && t("Leaves the fight"),
  ].filter(Boolean);
  return html`${facts.length > 0 && html`<p class="facts">${facts.join(" · ")}</p>`}
    ${targets.map((affected) => html`<${Odds} scene=${scene} affected=${affected} />`)}`;
}

/** @param {{scene: Scene, affected: Affected}} props */
function Odds({ scene, affected: { combatant, part, chance, odds } }) {
  const harms = odds?.expected_damage !== 0;
  const figures = [
    [t("struck"), chance < 1 ? percent(chance) : null],
    [harms ? t("hit") : t("success"), odds && percent(odds.hit)],
    [t("critical"), odds?.critical ? percent(odds.critical) : null],
    [t("fells"), odds?.fell == null || !harms ? null : percent(odds.fell)],
    [t("mean damage"), harms && odds?.expected_damage?.toFixed(1)],
  ];
  return html`<p class="odds">
    <strong>${scene.nameOf(combatant)}${
      part && ` (${partName(part, combatantIn(scene.view, combatant))})`
    }</strong>
    ${figures.map(([name, figure]) => figure && html`<span>${name} <b>${figure}</b></span>`)}
    ${!odds && html`<span>${t("no odds to show")}</span>`}
  </p>`;
}
