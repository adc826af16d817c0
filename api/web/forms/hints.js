// What a field can name, told by the field's own name: a combatant, a seat, a stat, an entry of content.

import { doorName } from "../words/labels.js";
import { entryName, partName } from "../words/vocabulary.js";

/** @import { Choice, Combatant, Door, Entry, Hint, Hints, Rules, Scene } from "../types.js" */

const COMBATANTS = ["actor", "combatant", "target", "targets", "ambushers", "unaware", "skip_lore", "owner"];
const SKILLS = ["skills", "check", "resist", "escape_skill"];
const ALIASES = new Map([
  ["condition_rounds", "conditions"],
  ["improves_to", "conditions"],
]);

/** @param {Choice[]} choices @returns {Hint} */
const closed = (choices) => ({ choices, closed: true });
/** @param {Choice[]} choices @returns {Hint} */
const open = (choices) => ({ choices, closed: false });

/** @param {Rules} rules @returns {Hints} */
export function rulesHints(rules) {
  const worded = (/** @type {string[]} */ words) =>
    words.map((value) => ({ value, label: rules.term(value) }));
  // The sample's sheets show which skills the rules read.
  const sampled = (rules.example.combatants ?? []).flatMap((sheet) =>
    Object.keys(Object(sheet).skills ?? {}),
  );
  const skills = [...new Set([...sampled, ...(rules.content.skills ?? []).map(({ id }) => id)])];
  /** @param {string} field */
  function hint(field) {
    if (field === "stat") return open(worded(rules.stats));
    if (field === "orders") return open(worded(rules.reactions));
    if (SKILLS.includes(field)) return open(worded(skills));
    const entries = rules.content[ALIASES.get(field) ?? field] ?? rules.content[`${field}s`];
    if (!entries) return null;
    const choices = entries.map((entry) => ({ value: entry.id, label: entryName(entry) }));
    // A pack also holds things that do nothing, such as arrows and loot.
    return field === "item" ? open(choices) : closed(choices);
  }
  return { term: rules.term, sense: rules.sense, hint };
}

/** @param {Combatant} combatant */
export function partChoices(combatant) {
  const { name, parts = [] } = combatant;
  return /** @type {Entry[]} */ (parts).map((part) => ({
    value: part.id,
    label: `${name}: ${partName(part.id, combatant)}`,
  }));
}

/** @param {Door} door */
function doorChoice({ id, between }) {
  return { value: id, label: `${doorName(id)} (${between.join(" | ")})` };
}

/** @param {Scene} scene @param {string} [subject] The only one whose parts can be named. @returns {Hints} */
export function sceneHints({ rules, head, seats }, subject) {
  const owner = head.combatants.find(({ id }) => id === subject);
  const general = rulesHints(rules);
  /** @param {string} field */
  function hint(field) {
    if (COMBATANTS.includes(field))
      return closed(head.combatants.map(({ id, name }) => ({ value: id, label: name })));
    if (field === "door") return closed((head.map.doors ?? []).map(doorChoice));
    if (field === "part" || field === "with_part")
      return owner ? closed(partChoices(owner)) : open(head.combatants.flatMap(partChoices));
    if (field !== "seat") return general.hint(field);
    const playing = seats.filter((seat) => seat.role === "player");
    return closed(playing.map(({ id, name }) => ({ value: id, label: name })));
  }
  return { term: rules.term, sense: rules.sense, hint };
}
