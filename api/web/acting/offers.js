// Reading the server's legal actions: naming them, and filling in the choice that one leaves open.
// The Owlbear extension shares this.

import { sameCell } from "../board/geometry.js";
import { only, without } from "../forms/schema.js";
import { doorName } from "../words/labels.js";
import { partName } from "../words/vocabulary.js";
import { featsOf } from "./targets.js";

/** @import { Cell, Combatant, Command, Offer, Rules, View, Vocabulary } from "../types.js" */

// The client, or the board, fills these in.
const IMPLICIT = ["actor", "prompt", "faces", "entropy", "claims", "path", "to", "at", "target", "targets"];
// Where an offer allows these, they have controls of their own.
const OWN_CONTROL = ["feats", "part", "rank", "pay_from", "spare"];
// The section of content that each of these fields of a command names an entry of.
const SECTIONS = { spell: "spells", ability: "abilities", item: "items" };
// The fields of a command that say what it is done with.
const MEANS = ["weapon", "equip", "remove", "spell", "ability", "skill", "item", "condition", "pace"];

/** The server lists the slowest pace first. @param {Offer[]} offers */
export function movesIn(offers) {
  return offers.filter(({ choose }) => choose === "to");
}

/**
 * Without the offers that only repeat another with a feat or a part, since those are chosen on that other.
 * @param {Offer[]} offers
 */
export function plainOffers(offers) {
  const isPlain = (/** @type {Offer} */ { command }) => !command.part && featsOf(command).length === 0;
  const keyOf = (/** @type {Offer} */ { command }) =>
    JSON.stringify(
      Object.entries(command).filter(([field]) => !["feats", "part", "target", "targets"].includes(field)),
    );
  const plain = new Map(offers.filter(isPlain).map((offer) => [keyOf(offer), offer]));
  return offers.filter((offer) => {
    const other = isPlain(offer) ? undefined : plain.get(keyOf(offer));
    return !other || offer.targets.some((target) => !other.targets.includes(target));
  });
}

/** The id and section of the spell, ability or item that an offer uses. @param {Offer} offer @returns {[string, string] | undefined} */
export function entryOf({ command }) {
  const found = Object.entries(SECTIONS).find(([field]) => typeof command[field] === "string");
  return found && [String(command[found[0]]), found[1]];
}

/** @param {Offer} offer @param {string | Cell} choice @returns {Command} */
export function chosen({ command, choose }, choice) {
  return { ...command, [String(choose)]: choose === "targets" ? [choice] : choice };
}

/** Whether a target is someone else on the actor's side. @param {string} target @param {Offer} offer @param {View} view */
export function isAlly(target, { command }, view) {
  const side = combatantIn(view, target)?.side;
  return target !== command.actor && side !== undefined && side === combatantIn(view, command.actor)?.side;
}

/** @param {Offer} offer @param {View} view */
export function reachesOnlyAllies(offer, view) {
  return offer.targets.length > 0 && offer.targets.every((target) => isAlly(target, offer, view));
}

/** @param {View | undefined} view @param {unknown} id */
export function combatantIn(view, id) {
  return view?.combatants.find((each) => each.id === id);
}

/**
 * A sole target is chosen at once, unless it is an ally; so are as many as can be looted together.
 * @param {Offer} offer @param {View} view @param {Offer[]} siblings All the offers of its type.
 */
export function planOf(offer, view, siblings) {
  if (offer.command.type === "Loot" && offer.choose === "targets")
    return { offer, command: { ...offer.command, targets: largestGroup(offer, siblings) }, suggested: true };
  const settled = offer.choose === null || (offer.targets.length === 1 && !reachesOnlyAllies(offer, view));
  return { offer, command: settled ? offer.command : null, suggested: true };
}

/** The most targets that the server says are legal together. @param {Offer} offer @param {Offer[]} siblings */
function largestGroup(offer, siblings) {
  const groups = siblings.map(({ command }) => /** @type {string[]} */ (command.targets ?? []));
  return [offer.targets.slice(0, offer.max_targets), ...groups].toSorted((a, b) => b.length - a.length)[0];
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
 * What tells an offer from others of its type, in the reader's language.
 * @param {Vocabulary} words @param {Offer} offer @param {View} [view]
 */
export function variantName(words, offer, view) {
  const { command } = offer;
  const flags = Object.keys(command).filter((field) => command[field] === true || field === "remove");
  return [meansName(words, offer, view), ...flags.map(words.term)].filter(Boolean).join(" · ");
}

/** The server's `label` is in one language, so it comes last. @param {Vocabulary} words @param {Offer} offer @param {View} [view] */
function meansName(words, { command, label, targets }, view) {
  if (typeof command.door === "string") return doorName(command.door);
  const nameOf = (/** @type {string} */ id) => words.thing(id, combatantIn(view, command.actor));
  const means = MEANS.map((field) => command[field]).find((id) => typeof id === "string");
  if (means === undefined) return label && nameOf(label);
  const name = [means, ...featsOf(command).map(({ id }) => id)].map(nameOf).join(" + ");
  if (typeof command.with_part === "string")
    return `${name} (${partName(command.with_part, combatantIn(view, command.actor))})`;
  if (typeof command.part !== "string") return name === means ? label || name : name;
  return `${name} → ${partName(command.part, combatantIn(view, command.target ?? targets[0]))}`;
}

/**
 * The fields that the sender may still set. Those that tell offers apart are set by choosing among them.
 * @param {Rules} rules @param {Offer} offer @param {Offer[]} siblings @param {boolean} isGm
 * @param {Combatant} [actor]
 */
export function openFields(rules, offer, siblings, isGm, actor) {
  const varied = siblings.length > 1 || variantName(rules, offer) !== "";
  const fixed = varied ? siblings.flatMap(({ command }) => Object.keys(command)) : [];
  const schema = rules.commands[offer.command.type];
  // Where a ruleset has both, they are one choice.
  const doubled = schema.properties?.keep_turn ? ["end_turn"] : [];
  const barred = [...(isGm ? [] : ["modifiers"]), ...(Object(actor?.parts).length > 0 ? [] : ["with_part"])];
  const fields = without(schema, [...IMPLICIT, ...OWN_CONTROL, ...doubled, ...fixed, ...barred]);
  const inSight = (/** @type {string} */ name) =>
    name === "end_turn" || name === "keep_turn" || !!schema.required?.includes(name);
  return { inSight: only(fields, inSight), folded: only(fields, (name) => !inSight(name)) };
}
