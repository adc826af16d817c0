// Whom a command is aimed at: one combatant or several, or their parts. The Owlbear extension shares this.

/** @import { Command, Fields, Offer } from "../types.js" */
/** @typedef {{id: string, part?: string}} Pick */
/** @typedef {{id: string, rank?: number}} Declared */

/** A command lists a target or a feat by its id, or as an object. @param {unknown} listed @returns {any[]} */
function asObjects(listed) {
  return [listed ?? []].flat().map((each) => (typeof each === "string" ? { id: each } : each));
}

/** @param {Fields} command @returns {Declared[]} */
export function featsOf({ feats }) {
  return asObjects(feats);
}

/** @param {Offer} offer */
export function takesTargets({ choose }) {
  return choose === "target" || choose === "targets";
}

/** How many targets the offer takes with these feats declared. @param {Offer} offer @param {Declared[]} declared */
export function mostTargets({ max_targets: plain, feats }, declared) {
  const counted = feats.filter((feat) => declared.some(({ id }) => id === feat.id));
  return counted.reduce((most, feat) => most + feat.max_targets - plain, plain);
}

/** A target that names no part is given the one that the server takes. @param {Offer} offer @param {Command | null | undefined} command @returns {Pick[]} */
export function picksOf(offer, command) {
  if (!command || !takesTargets(offer)) return [];
  return asObjects(command.target ?? command.targets).map(({ id, part }) => ({
    id,
    part: part ?? command.part ?? offer.parts[id]?.[0],
  }));
}

/**
 * An attack that names no part of a target goes to the one that was aimed at before, if that is still offered.
 * @param {Offer | null} offer @param {Command} command @param {Pick[]} earlier @returns {Command}
 */
export function atEarlierParts(offer, command, earlier) {
  if (!offer || command.type !== "DeclareAttack" || command.part || earlier.length === 0) return command;
  const picks = asObjects(command.target ?? command.targets).map(({ id, part }) => ({
    id,
    part: part ?? earlier.find((it) => it.id === id && offer.parts[id]?.includes(String(it.part)))?.part,
  }));
  return aimedAt({ ...offer, command }, picks) ?? command;
}

/** The offer's command at those targets, or null if there are none. @param {Offer} offer @param {Pick[]} picks @returns {Command | null} */
export function aimedAt({ command, choose }, picks) {
  const { target: _, targets: __, part: ___, ...rest } = command;
  if (picks.length === 0) return null;
  if (choose === "target" && picks.length === 1) return { ...rest, target: picks[0].id, part: picks[0].part };
  return { ...rest, targets: picks.map((pick) => (pick.part ? pick : pick.id)) };
}

/**
 * The picks after one more: it is taken out if it was in, and otherwise the oldest makes room for it.
 * With no part, it stands for all the picks of that combatant.
 * @param {Pick[]} picks @param {Pick} pick @param {number} most
 */
export function toggled(picks, pick, most) {
  const others = picks.filter(({ id, part }) => id !== pick.id || (pick.part && part !== pick.part));
  return most > 1 && others.length < picks.length ? others : [...others, pick].slice(-most);
}

/** The command with its options, less any targets that its feats no longer allow. @param {Offer | null} offer @param {Command} command @param {object} options @returns {Command} */
export function withOptions(offer, command, options) {
  const whole = { ...command, ...options };
  if (!offer || offer.feats.length === 0) return whole;
  const [picks, most] = [picksOf(offer, command), mostTargets(offer, featsOf(whole))];
  return picks.length > most
    ? { ...whole, targets: undefined, ...aimedAt(offer, picks.slice(0, most)), ...options }
    : whole;
}
