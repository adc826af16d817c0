// What is on a combatant now, who left it and when it ends; and a monster's parts, each with its own.

import { askCommand } from "../gm/commands.js";
import { button } from "../ui/button.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { entryName, partName } from "../words/vocabulary.js";
import { Listing, Told } from "./abilities.js";

/** @import { Combatant, Entry, Scene } from "../types.js" */
/** @typedef {{at?: string | null, by?: string | null, while_part?: string | null}} Ends */
/** @typedef {{part?: string | null, until_round?: number | null, ends?: Ends | null}} Temporary */
/** @typedef {{scene: Scene, combatant: Combatant, mayRule: boolean}} Showing */

/** Those of the whole body. @param {Showing} props */
export function Effects(props) {
  return html`<${Listing} title=${t("In effect")} items=${effectsOn(props, null)} />`;
}

/** @param {Showing} props */
export function Parts(props) {
  const { scene, combatant, mayRule } = props;
  const parts = /** @type {Entry[]} */ (combatant.parts ?? []);
  const items = parts.map(({ id, hp, max_hp: maxHp, mp, max_mp: maxMp, core, disabled }) => {
    const settled = { combatant: combatant.id, part: id };
    const tags = [core && scene.rules.term("core"), disabled && t("out of HP")];
    const effects = effectsOn(props, id);
    return html`<li key=${id} class="part" data-part=${id}>
      <${Told} name=${partName(id, combatant)} tags=${tags} />
      ${hp !== null && html`<span class="muted">HP ${hp}/${maxHp}${maxMp ? ` · MP ${mp}/${maxMp}` : ""}</span>`}
      ${hp !== null && html`<progress max=${maxHp} value=${Math.max(Number(hp), 0)} aria-hidden="true" />`}
      ${effects.length > 0 && html`<ul>${effects}</ul>`}
      ${
        mayRule &&
        html`<div class="row">
        ${button("HP", () => askCommand(scene, "SetPartHp", settled, { hp }), "small quiet")}
        ${button(scene.rules.term("condition"), () => askCommand(scene, "SetCondition", settled), "small quiet")}
        ${button(scene.rules.term("modifier"), () => askCommand(scene, "SetModifier", settled), "small quiet")}
      </div>`
      }
    </li>`;
  });
  return html`<${Listing} title=${scene.rules.term("parts")} items=${items} />`;
}

/** @param {Showing} showing @param {string | null} part */
function effectsOn({ scene, combatant, mayRule }, part) {
  const words = scene.rules;
  const here = (/** @type {Temporary} */ each) => (each.part ?? null) === part;
  const from = (/** @type {string | null | undefined} */ name) =>
    name && t("from {source}", { source: name });
  const user = (/** @type {string | null | undefined} */ id) => id && scene.nameOf(id);
  const conditions = combatant.conditions.filter(here).map((condition) => {
    const source = condition.source ? words.thing(condition.source) : user(condition.ends?.by);
    return html`<li><${Told} name=${words.thing(condition.id)} tags=${[from(source), ...endOf(scene, condition)]}
      about=${words.about(condition.id, "conditions")} /></li>`;
  });
  const effects = combatant.effects.filter(here).map((effect) => {
    const { ability, by, uses, stacks = 1 } = effect;
    const name = entryName({ ...effect, id: ability }) + (stacks > 1 ? ` ×${stacks}` : "");
    const tags = [from(user(by)), ...endOf(scene, effect), uses && t("{count} left", { count: uses })];
    const remove = () => askCommand(scene, "RemoveEffect", { combatant: combatant.id, ability });
    return html`<li><${Told} name=${name} tags=${tags} about=${words.about(ability)} />
      ${mayRule && button(t("End it"), remove, "small quiet")}</li>`;
  });
  const modifiers = (combatant.modifiers ?? []).filter(here).map((modifier) => {
    const { stat, value, source } = modifier;
    const tags = [from(words.thing(source, combatant)), ...endOf(scene, modifier)];
    return html`<li><${Told} name=${`${words.term(stat)} ${value < 0 ? "" : "+"}${value}`} tags=${tags}
      about=${words.about(source)} /></li>`;
  });
  return [...conditions, ...effects, ...modifiers];
}

/** @param {Scene} scene @param {Temporary} temporary */
function endOf({ nameOf, view }, { until_round: round, ends }) {
  const { at, by, while_part: part } = ends ?? {};
  const owner = view.combatants.find(({ id }) => id === by);
  const whilePart = part && t("while {part} has HP", { part: partName(part, owner) });
  if (at === "action") return [t("for this action"), whilePart];
  if (at === "turn_end") return [t("until this turn ends"), whilePart];
  if (round == null) return [whilePart || t("no set end")];
  if (at === "turn" && by)
    return [t("until {name}'s turn in round {round}", { name: nameOf(by), round }), whilePart];
  return [t("ends in round {round}", { round }), whilePart];
}
