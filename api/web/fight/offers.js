// Reading the server's legal actions: naming them, and filling in the choice that one leaves open.

import { sameCell } from "../board/geometry.js";
import { only, without } from "../forms/schema.js";

/** @import { Cell, Combatant, Command, Entry, Offer, Rules, View } from "../types.js" */

// The client, or the board, fills these in.
const IMPLICIT = ["actor", "prompt", "faces", "entropy", "claims", "path", "to", "at", "target", "targets"];
const CONTENT = ["spell", "ability", "skill", "item", "condition", "pace"];

/** The server lists the slowest pace first. @param {Offer[]} offers */
export function movesIn(offers) {
  return offers.filter(({ choose }) => choose === "to");
}

/** @param {Offer} offer @param {string | Cell} choice @returns {Command} */
export function chosen({ command, choose }, choice) {
  return { ...command, [String(choose)]: choose === "targets" ? [choice] : choice };
}

/** Whether every target of an offer is one of the actor's allies. @param {Offer} offer @param {View} view */
export function reachesOnlyAllies({ command, targets }, { combatants }) {
  const sideOf = (/** @type {unknown} */ wanted) => combatants.find(({ id }) => id === wanted)?.side;
  const isAlly = (/** @type {string} */ id) => id !== command.actor && sideOf(id) === sideOf(command.actor);
  return targets.length > 0 && targets.every(isAlly);
}

/** A sole target is chosen at once, unless it is an ally. @param {Offer} offer @param {View} view */
export function planOf(offer, view) {
  const settled = offer.choose === null || (offer.targets.length === 1 && !reachesOnlyAllies(offer, view));
  return { offer, command: settled ? offer.command : null };
}

/**
 * The command that a pick on the board gives. An area may be aimed anywhere: the preview judges it.
 * @param {Offer} offer @param {Cell} cell @param {Combatant[]} there
 */
export function aimed(offer, cell, there) {
  const target = there.find(({ id }) => offer.targets.includes(id));
  if (target) return chosen(offer, target.id);
  const fits = offer.choose === "at" || offer.cells.some((each) => sameCell(each, cell));
  return fits ? chosen(offer, cell) : null;
}

/**
 * What tells an offer from others of its type.
 * @param {Rules} rules @param {Offer} offer @param {Combatant} [actor]
 */
export function variantName(rules, { command, label }, actor) {
  const weapons = /** @type {Entry[]} */ (actor?.sheet?.weapons ?? []);
  const weapon = weapons.find(({ id }) => id === label)?.name;
  const known = [...CONTENT.map((field) => command[field]), label].find((word) => rules.knows(String(word)));
  const flags = Object.keys(command).filter((field) => command[field] === true || field === "remove");
  return [weapon || (known ? rules.term(String(known)) : label), ...flags.map(rules.term)]
    .filter(Boolean)
    .join(" · ");
}

/**
 * The fields that the sender may still set. Those that tell offers apart are set by choosing among them.
 * @param {Rules} rules @param {Offer} offer @param {Offer[]} siblings @param {boolean} isGm
 */
export function openFields(rules, offer, siblings, isGm) {
  const varied = siblings.length > 1 || variantName(rules, offer) !== "";
  const fixed = varied ? siblings.flatMap(({ command }) => Object.keys(command)) : [];
  const schema = rules.commands[offer.command.type];
  const fields = without(schema, [...IMPLICIT, ...fixed, ...(isGm ? [] : ["modifiers"])]);
  const inSight = (/** @type {string} */ name) =>
    name === "end_turn" || name === "keep_turn" || !!schema.required?.includes(name);
  return { inSight: only(fields, inSight), folded: only(fields, (name) => !inSight(name)) };
}
