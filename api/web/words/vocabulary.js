// What a ruleset's words and a fight's ids are called. The page and the Owlbear extension share this.

import { label } from "./labels.js";
import { language, t } from "./language.js";

/** @import { Combatant, Description, Entry, RulesetSummary, View, Vocabulary } from "../types.js" */

/** @param {Entry} entry */
export function entryName(entry) {
  return (language() === "ja" && entry.name_ja) || entry.name || entry.name_ja || entry.id;
}

/** @param {Pick<RulesetSummary, "example" | "example_ja">} ruleset */
export function sampleFight(ruleset) {
  return language() === "ja" ? ruleset.example_ja : ruleset.example;
}

/**
 * @param {Map<string, string>} terms The ruleset's glossary.
 * @param {Map<string, string>} names The spells, items and conditions that this seat may know of.
 * @param {Description[]} [descriptions]
 * @returns {Vocabulary}
 */
export function vocabulary(terms, names, descriptions = []) {
  const told = Map.groupBy(descriptions, ({ id }) => id);
  const term = (/** @type {string} */ word) => (!terms.has(word) && names.get(word)) || label(word, terms);
  return {
    terms,
    names,
    knows: (word) => terms.has(word) || names.has(word),
    term,
    sense: (where, word) => term(terms.has(`${where}:${word}`) ? `${where}:${word}` : word),
    about: (id, section) => told.get(id)?.find((each) => !section || each.section === section),
    thing: (id, owner) => nameOnSheet(id, owner) || names.get(id) || (terms.has(id) ? term(id) : id),
  };
}

/** Of a weapon, a piece of armour, a feat or a part. @param {string} id @param {Combatant} [owner] */
export function nameOnSheet(id, owner) {
  const things = /** @type {(Entry | null)[]} */ (
    [...Object.values(owner?.sheet ?? {}), owner?.abilities].flat()
  );
  const found = things.find((thing) => thing?.id === id && (thing.name || thing.name_ja));
  return found ? entryName(found) : undefined;
}

/** One of the owner's own, or one that another has left on it. @param {Vocabulary} words @param {string} id @param {Combatant} [owner] */
export function abilityName(words, id, owner) {
  const effect = owner?.effects.find(({ ability }) => ability === id);
  return effect ? entryName({ ...effect, id }) : words.thing(id, owner);
}

/** A part whose name is concealed goes by its place. @param {string} id @param {Combatant} [owner] */
export function partName(id, owner) {
  const parts = /** @type {Entry[]} */ (owner?.parts ?? []);
  const place = parts.findIndex((part) => part.id === id);
  if (place < 0 || parts[place].name === "") return id;
  return parts[place].name ?? t("Part {number}", { number: place + 1 });
}

/** Changes when a view refers to something new, whose name must then be fetched. @param {View} view */
export function namesKey({ combatants, ground }) {
  /** @type {Set<string>} */
  const words = new Set([language()]);
  JSON.stringify([combatants, ground], (_, value) => {
    if (typeof value === "string") words.add(value);
    return value;
  });
  return [...words].sort().join(" ");
}
