// Any command as a form, from its schema.

import { ask } from "../forms/ask.js";
import { partChoices, sceneHints } from "../forms/hints.js";
import { isEmpty, without } from "../forms/schema.js";
import { attempt } from "../ui/notices.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { partName } from "../words/vocabulary.js";
import { AreaPicker, CellsPicker, PositionPicker } from "./picking.js";

/** @import { Fields, Scene } from "../types.js" */

// Only these roll dice that a situational modifier could change.
const TAKE_MODIFIERS = ["StartFight", "Improvise", "Redo"];

/** @param {Scene} scene @param {string} type @param {string[]} settled */
export function formOf({ rules }, type, settled) {
  const unused = TAKE_MODIFIERS.includes(type) ? [] : ["modifiers"];
  return without(rules.commands[type], ["faces", "entropy", "claims", ...unused, ...settled]);
}

/** So that a ruling takes no typing; the GM may say more. */
export function usualReason() {
  return t("GM's ruling");
}

/**
 * One that leaves nothing to fill in is sent at once.
 * @param {Scene} scene @param {string} type
 * @param {Fields} [settled] Fields that are not asked for. @param {Fields} [suggested] Those that are.
 */
export function askCommand(scene, type, settled = {}, suggested = {}) {
  const schema = formOf(scene, type, Object.keys(settled));
  if (isEmpty(schema)) return attempt(() => scene.send({ type, ...settled }));
  const subject = settled.combatant ?? settled.actor;
  const action = scene.rules.term(type);
  const owner = scene.head.combatants.find(({ id }) => id === subject);
  const part = settled.part ? ` (${partName(String(settled.part), owner)})` : "";
  const lacksParts = owner && partChoices(owner).length === 0 && !schema.required?.includes("part");
  const picker = (/** @type {object} */ field) =>
    html`<${PositionPicker} scene=${scene} selected=${subject} ...${field} />`;
  return ask({
    title: subject ? `${action}: ${scene.nameOf(String(subject))}${part}` : action,
    action: t("Apply"),
    schema: without(schema, ["position", ...(lacksParts ? ["part"] : [])]),
    hints: sceneHints(scene, /** @type {string | undefined} */ (subject)),
    picker: schema.properties?.position && picker,
    value: { ...(schema.properties?.reason && { reason: usualReason() }), ...suggested },
    submit: (fields) => scene.send({ ...fields, ...settled, type }),
  });
}

/** @param {Scene} scene */
export function drawMeleeArea(scene) {
  return ask({
    title: scene.rules.term("SetMeleeArea"),
    action: t("Apply"),
    schema: formOf(scene, "SetMeleeArea", ["cells", "area"]),
    hints: sceneHints(scene),
    value: { cells: [], reason: usualReason() },
    picker: (field) => html`<${AreaPicker} scene=${scene} ...${field} />`,
    submit: (fields) => scene.send({ ...fields, type: "SetMeleeArea" }),
  });
}

/** The cells on which players may place their own tokens. @param {Scene} scene */
export function openStartingCells(scene) {
  return ask({
    title: scene.rules.term("SetStartingCells"),
    action: t("Apply"),
    schema: formOf(scene, "SetStartingCells", ["cells"]),
    hints: sceneHints(scene),
    value: { cells: scene.head.starting_cells },
    picker: (field) => html`<${CellsPicker} scene=${scene} ...${field} />`,
    submit: (fields) => scene.send({ ...fields, type: "SetStartingCells" }),
  });
}

/** Brings the table's content, as it now is, into the fight. @param {Scene} scene */
export async function takeUpContent({ send, reloadRules }) {
  reloadRules();
  await send({ type: "LoadContent" }).catch((error) => error.code === "no_change" || Promise.reject(error));
}

/** The GM's commands that the fight takes now. @param {Scene} scene */
export function gmCommands({ rules, head }) {
  const usable = Object.entries(rules.commands).filter(
    ([, schema]) => schema["x-gm-only"] && schema["x-statuses"]?.includes(head.status),
  );
  return usable.map(([type, schema]) => ({
    type,
    aboutOne: schema.properties?.combatant?.type === "string",
  }));
}
