// What a field can name, told by the field's own name: a combatant, a seat, a stat, an entry of content.

import { entryName } from "../rules.js";

/** @import { Choice, Hint, Hints, Rules, Scene } from "../types.js" */

const COMBATANTS = ["actor", "combatant", "target", "targets", "ambushers", "unaware", "skip_lore", "owner"];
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
  /** @param {string} field */
  function hint(field) {
    if (field === "stat") return open(worded(rules.stats));
    if (field === "orders") return open(worded(rules.reactions));
    const entries = rules.content[ALIASES.get(field) ?? field] ?? rules.content[`${field}s`];
    return entries ? closed(entries.map((entry) => ({ value: entry.id, label: entryName(entry) }))) : null;
  }
  return { term: rules.term, hint };
}

/** @param {Scene} scene @returns {Hints} */
export function sceneHints({ rules, head, seats }) {
  const general = rulesHints(rules);
  /** @param {string} field */
  function hint(field) {
    if (COMBATANTS.includes(field))
      return closed(head.combatants.map(({ id, name }) => ({ value: id, label: name })));
    if (field === "door") return closed((head.map.doors ?? []).map(({ id }) => ({ value: id, label: id })));
    if (field !== "seat") return general.hint(field);
    const playing = seats.filter((seat) => seat.role === "player");
    return closed(playing.map(({ id, name }) => ({ value: id, label: name })));
  }
  return { term: rules.term, hint };
}
