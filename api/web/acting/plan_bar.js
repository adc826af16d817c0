// The action in hand: its variants, targets and options, the odds, and the button that commits to it.

import { Fields } from "../forms/fields.js";
import { sceneHints } from "../forms/hints.js";
import { Select } from "../forms/inputs.js";
import { isEmpty } from "../forms/schema.js";
import { useKeys } from "../ui/keys.js";
import { ProblemText } from "../ui/notices.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { About, Feats, PartChoices, RankAndPayer, Spared, Toggle } from "./ability_options.js";
import { ClaimInput } from "./claims.js";
import { Outlook } from "./odds.js";
import { entryOf, openFields, planOf, reachesOnlyAllies, variantName } from "./offers.js";
import { aimedAt } from "./targets.js";

/** @import { Fields as Values, Offer } from "../types.js" */
/** @import { Playing } from "./dock.js" */

// A longer list of spells or weapons is a drop-down.
const MAX_VARIANT_BUTTONS = 8;

/** @param {Playing} props */
export function PlanBar({ scene, planning }) {
  const { plan, command, forecast, refusal } = planning;
  const confirm = command && !refusal ? () => planning.send(command) : null;
  const cancel = () => planning.setPlan(null);
  useKeys({ Enter: confirm, Escape: cancel });
  const noFoe = plan?.offer?.command.type === "DeclareAttack" && reachesOnlyAllies(plan.offer, scene.view);
  const placed = scene.nameOf(String(command?.combatant));
  const isTall = plan?.offer && !plan.guessed && (entryOf(plan.offer) || plan.offer.feats.length > 0);
  return html`<div class=${`plan ${isTall ? "tall" : ""}`}>
    <div class="bottom-line">
      <div class="outlook" aria-live="polite">
        ${!plan?.offer && t("Put {placed} there, as a ruling.", { placed })}
        ${
          forecast &&
          html`<${Outlook} words=${scene.rules} view=${scene.view} forecast=${forecast} aim=${planning.shown?.target} />`
        }
        <${ProblemText} error=${refusal} gist=${scene.rules.gist} />
        ${!command && !forecast && html`<p class="muted">${noFoe ? t("No foe is in reach.") : t("Pick on the board.")}</p>`}
      </div>
      <div class="row commit">
        <button class="quiet" onClick=${cancel}>${t("Cancel")}</button>
        <button class="primary" disabled=${!confirm} aria-busy=${planning.busy} onClick=${confirm}>
          ${t("Confirm")}<kbd aria-hidden="true">↵</kbd>
        </button>
      </div>
    </div>
    <div class="choices">
      ${plan?.offer && html`<${Choices} scene=${scene} planning=${planning} offer=${plan.offer} />`}
    </div>
  </div>`;
}

/** @param {Playing & {offer: Offer}} props */
function Choices({ scene, planning, offer }) {
  const { rules, view } = scene;
  const { actor, settings, setSettings } = planning;
  const [unfolded, setUnfolded] = useState(false);
  const siblings = planning.offers.filter(({ command }) => command.type === offer.command.type);
  const { inSight, folded } = openFields(rules, offer, siblings, scene.session.isGm, actor);
  const onChange = (/** @type {Values} */ values) => setSettings(changes(values, offer));
  const form = { value: { ...offer.command, ...settings }, hints: sceneHints(scene, actor?.id), onChange };
  const choosing = { words: rules, view, offer, options: settings, onChange: setSettings };
  const playing = { scene, planning, offer };
  return html`<div class="row lines">
      <div class="row chips"><${Variants} ...${playing} siblings=${siblings} /></div>
      <div class="row chips"><${Targets} ...${playing} /></div>
      <${Feats} ...${choosing} />
      <${Spared} ...${choosing} forecast=${planning.lastForecast} />
      <div class="row">
        <${RankAndPayer} ...${choosing} />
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
    </div>
    <${About} ...${choosing} />
    ${unfolded && html`<${Fields} schema=${folded} ...${form} />`}`;
}

/** @param {Playing & {offer: Offer, siblings: Offer[]}} props */
function Variants({ scene: { rules, view }, planning: { plan, picks, setPlan }, offer, siblings }) {
  if (siblings.length === 1 && !offer.label) return null;
  /** The target stays where the other variant reaches it too. @param {Offer} other */
  function vary(other) {
    const kept = picks.find(({ id }) => other.targets.includes(id));
    const part = kept?.part && other.parts[kept.id]?.includes(kept.part) ? kept.part : undefined;
    const command = kept && !plan?.suggested && aimedAt(other, [{ id: kept.id, part }]);
    setPlan(command ? { offer: other, command, cell: plan?.cell } : planOf(other, view, siblings));
  }
  const nameOf = (/** @type {Offer} */ each) =>
    variantName(rules, each, view) || rules.term(each.command.type);
  if (siblings.length > MAX_VARIANT_BUTTONS) {
    const choices = siblings.map((each, place) => ({ value: String(place), label: nameOf(each) }));
    return html`<${Select} aria-label=${rules.term(offer.command.type)} choices=${choices}
      value=${String(siblings.indexOf(offer))}
      onChange=${(/** @type {string} */ place) => vary(siblings[Number(place)])} />`;
  }
  return siblings.map(
    (each) => html`<${Toggle} pressed=${each === offer} onClick=${() => vary(each)}>${nameOf(each)}<//>`,
  );
}

/** @param {Playing & {offer: Offer}} props */
function Targets({ scene, planning: { picks, most, pick }, offer }) {
  const ids = [...new Set([...offer.targets, ...picks.map(({ id }) => id)])];
  if (ids.length === 0) return null;
  const count = most > 1 && most < scene.view.combatants.length ? ` ${picks.length}/${most}` : "";
  return html`<span class="muted">→${count}</span>
    ${ids.map(
      (id) => html`<${Toggle} key=${id} data-target=${id} pressed=${picks.some((each) => each.id === id)}
      onClick=${() => pick({ id })}>${scene.nameOf(id)}<//>`,
    )}`;
}

/** The parts of whoever is aimed at, over the edge of the board that is further from its token. @param {Playing} props */
export function PartsOnBoard({ scene, planning: { plan, picks, pick } }) {
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  const owner = picks.findLast(({ id }) => plan?.offer?.parts[id])?.id;
  useLayoutEffect(() => {
    const board = strip.current?.parentElement;
    const token = board?.querySelector(`[data-combatant="${CSS.escape(String(owner))}"]`);
    if (board && token) strip.current?.classList.toggle("low", middleOf(token) < middleOf(board));
  });
  if (!owner) return null;
  return html`<div class="aimed-parts" ref=${strip}>
    <${PartChoices} view=${scene.view} offer=${plan?.offer} picks=${picks} onPick=${pick} />
  </div>`;
}

/** @param {Element} element */
function middleOf(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return (top + bottom) / 2;
}

/** @param {Values} values @param {Offer} offer */
function changes(values, { command }) {
  return Object.fromEntries(Object.entries(values).filter(([field, value]) => value !== command[field]));
}
