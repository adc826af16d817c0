// The GM's tools for one combatant.

import { sceneHints } from "../forms/hints.js";
import { Labelled, NumberInput, Select } from "../forms/inputs.js";
import { showInvitation } from "../lobby/seats.js";
import { askSheet, withPortrait } from "../sheets/editor.js";
import { saveToLibrary } from "../sheets/library.js";
import { button } from "../ui/button.js";
import { attempt, notify } from "../ui/notices.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { partName } from "../words/vocabulary.js";
import { askCommand, formOf, gmCommands, usualReason } from "./commands.js";

/** @import { Combatant, Entry, Scene, Sheet } from "../types.js" */
/** @typedef {{scene: Scene, combatant: Combatant}} About */

const OWN_CONTROL = ["AssignSeat", "EditCombatant", "SetCondition"];
// A corrected sheet leaves these as the fight has them; rulings change them.
const KEPT_BY_THE_FIGHT =
  "id side position hp mp state conditions condition_rounds pack seat hidden reactions orders".split(" ");

/** @param {About} props */
export function CombatantTools({ scene, combatant }) {
  const { rules, session } = scene;
  const { id, sheet } = combatant;
  const others = gmCommands(scene).filter(({ type, aboutOne }) => aboutOne && !OWN_CONTROL.includes(type));
  const choices = others.map(({ type }) => ({ value: type, label: rules.term(type) }));
  async function keep() {
    await saveToLibrary(session, rules.id, /** @type {Sheet} */ (sheet));
    notify(t("Saved to the library."));
  }
  const more = t("Other rulings…");
  return html`<div class="row"><${Hp} scene=${scene} combatant=${combatant} /><${Seat} scene=${scene}
    combatant=${combatant} /></div>
    <div class="row">
      ${button(rules.term("SetCondition"), () => askCommand(scene, "SetCondition", { combatant: id }), "small")}
      ${button(t("Edit sheet"), () => edit({ scene, combatant }), "small")}
      ${button(t("Keep in library"), keep, "small")}
      <${Menu} label=${more} choices=${choices}
        onPick=${(/** @type {string} */ type) => rule({ scene, combatant }, type)} />
    </div>`;
}

/** @param {{label: string, choices: import("../types.js").Choice[], onPick: (value: string) => void}} props */
function Menu({ label, choices, onPick }) {
  const [open, setOpen] = useState(false);
  return html`<button class="small quiet" aria-expanded=${open}
    onClick=${() => setOpen(!open)}>${label}</button>
    ${open && choices.map((choice) => button(choice.label, () => onPick(choice.value), "small"))}`;
}

/** A field that the view has too starts at its present value. @param {About} about @param {string} type */
function rule({ scene, combatant }, type) {
  const fields = Object.keys(formOf(scene, type, ["combatant", "sheet"]).properties ?? {});
  const present = fields.filter((field) => field in combatant).map((field) => [field, combatant[field]]);
  return askCommand(scene, type, { combatant: combatant.id }, Object.fromEntries(present));
}

/** @param {About} about */
function edit({ scene, combatant: { id, sheet, max_hp: maxHp, max_mp: maxMp } }) {
  return askSheet({
    rules: scene.rules,
    hints: sceneHints(scene),
    fixed: KEPT_BY_THE_FIGHT,
    sheet: { ...sheet, max_hp: maxHp, max_mp: maxMp },
    async keep(typed, portrait) {
      const edited = { ...typed, max_hp: typed.max_hp ?? maxHp, max_mp: typed.max_mp ?? maxMp };
      await sendSheet(scene, id, await withPortrait(scene.session, edited, portrait), true);
    },
  });
}

/**
 * Changes some fields of a combatant's sheet, or with `whole` all that the fight does not keep itself.
 * @param {Scene} scene @param {string} id @param {Partial<Sheet>} changes
 */
export async function sendSheet({ fight, send }, id, changes, whole = false) {
  const now = (await fight.view()).combatants.find((each) => each.id === id);
  if (!now?.sheet) throw new Error(t("That combatant has left the fight."));
  const kept = Object.entries(now.sheet).filter(([field]) => !whole || KEPT_BY_THE_FIGHT.includes(field));
  const changed = Object.entries(changes).filter(([field]) => !KEPT_BY_THE_FIGHT.includes(field));
  const hp = whole ? (changes.max_hp ?? changes.hp) : now.max_hp;
  const mp = whole ? (changes.max_mp ?? changes.mp ?? 0) : now.max_mp;
  const sheet = { ...Object.fromEntries([...kept, ...changed]), hp, mp, max_hp: hp, max_mp: mp };
  return send({ type: "EditCombatant", combatant: id, sheet, reason: usualReason() });
}

/** Of a monster with parts, it sets the first part's. @param {About} props */
function Hp({ scene, combatant }) {
  const { id, hp } = combatant;
  const [first] = /** @type {Entry[]} */ (combatant.parts ?? []);
  const caption = first ? `HP (${partName(first.id, combatant)})` : "HP";
  const [typed, setTyped] = useState(/** @type {{over: number | null, hp?: number} | null} */ (null));
  const value = typed?.over === hp ? typed.hp : hp;
  /** @param {SubmitEvent} event */
  function set(event) {
    event.preventDefault();
    attempt(() => scene.send({ type: "SetHp", combatant: id, hp: value, reason: usualReason() }));
    setTyped(null);
  }
  const type = (/** @type {number | undefined} */ number) => setTyped({ over: hp, hp: number });
  return html`<form class="row hp-form" onSubmit=${set}>
    <${Labelled} label=${caption}><${NumberInput} required value=${value} onChange=${type} /><//>
    <button class="small" disabled=${value === hp}>${t("Set")}</button>
  </form>`;
}

/** @param {About} props */
function Seat({ scene, combatant: { id, name, seat } }) {
  const { session, fight, reloadSeats } = scene;
  const INVITE = "+";
  const choices = [
    ...(sceneHints(scene).hint("seat")?.choices ?? []),
    { value: INVITE, label: t("Invite a new player…") },
  ];
  /** @param {string} chosen */
  async function assign(chosen) {
    const invited = chosen === INVITE ? await session.table.addSeat(name, "player") : null;
    reloadSeats();
    await scene.send({ type: "AssignSeat", combatant: id, seat: invited?.id ?? (chosen || null) });
    if (invited) await showInvitation(session, name, invited.token, fight.id);
  }
  return html`<${Labelled} label=${t("Played by")}>
    <${Select} choices=${choices} none="GM" value=${seat}
      onChange=${(/** @type {string} */ chosen) => attempt(() => assign(chosen))} />
  <//>`;
}
