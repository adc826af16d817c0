// What the fields of an ability can hold, and which of them a form shows before they are asked for.

import { rulesHints } from "../forms/hints.js";
import { t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";

/** @import { Fields, Hints, Schema } from "../types.js" */
/** @import { Catalogue } from "./catalogue.js" */

const NAMING = ["name", "name_ja", "id", "text"];
const USUAL = {
  template: [...NAMING, "with"],
  ability: [...NAMING, "use", "range_m", "radius_m", "cost_mp", "resist", "effects", "modifiers", "triggers"],
  action: [...NAMING, "range_m", "radius_m", "cost_mp", "resist", "effects"],
  trigger: ["on", "target", "effects"],
  condition: ["tags", "test"],
};
const RARE_IN_A_PART =
  "to when whole_body while_part key stacking uses power_row pure critical tagged from".split(" ");
const ACTION_TAGS = ["declared_on", "tagged", "only"];
const COMBATANT_TAGS = ["self", "other", "subject", "source"];
// The same word is another field elsewhere.
const SENSES = new Map([
  ["self", "own"],
  ["all", "all_of"],
]);

/** @param {Catalogue} catalogue @param {Hints} [general] @returns {Hints} */
export function abilityHints(catalogue, general = rulesHints(catalogue.rules)) {
  const lists = choiceLists(catalogue);
  const rare = [
    ...RARE_IN_A_PART,
    ...(catalogue.rules.contentSchema.properties?.power_table ? [] : ["power"]),
  ];
  /** @param {Schema} holder @param {Fields} [value] @param {boolean} [inAbility] @returns {Hints} */
  function within(holder, value, inAbility = false) {
    const has = (/** @type {string} */ field) => field in (holder.properties ?? {});
    const inside = inAbility || has("declared_on") || (has("on") && has("effects"));
    /** @param {string} field */
    function hint(field) {
      if (field === "tags") return lists[has("name") ? "own" : "action"];
      if (field === "stat" && has("percent")) return lists.modified;
      if (!inside) return lists[field] ?? general.hint(field);
      if (ACTION_TAGS.includes(field)) return lists.action;
      if (COMBATANT_TAGS.includes(field)) return lists.combatant;
      return lists[{ grants: "own", from: "resource" }[field] ?? field] ?? general.hint(field);
    }
    return {
      ...general,
      hint,
      caption: (field) =>
        has("test") && SENSES.has(field) ? general.term(String(SENSES.get(field))) : undefined,
      isRare: inside ? rareIn(holder, value, rare) : undefined,
      within: (schema, inner) => within(schema, inner, inside),
    };
  }
  return catalogue.choices ? within({}) : general;
}

/** @param {Schema} holder @param {Fields | undefined} value @param {string[]} rare @returns {(field: string) => boolean} */
function rareIn({ properties = {} }, value, rare) {
  /** @param {string[]} usual */
  const allBut = (usual) => (/** @type {string} */ field) => !usual.includes(field);
  if (value?.template) return allBut(USUAL.template);
  // A spell or an item has a shape by default, and is always an action.
  if (properties.declared_on) return allBut(properties.shape?.default ? USUAL.action : USUAL.ability);
  if (properties.on && properties.effects) return allBut(USUAL.trigger);
  if (properties.test) return allBut(USUAL.condition);
  return (field) => rare.includes(field) && !properties[field]["x-label"] && !properties.per;
}

/** @param {Catalogue} catalogue @returns {Record<string, import("../types.js").Hint | undefined>} */
function choiceLists({ rules, choices, entries }) {
  if (!choices) return {};
  /** @param {string[]} words @param {(word: string) => string} labelOf */
  const list = (words, labelOf, closed = false) =>
    words.length > 0
      ? { choices: words.map((value) => ({ value, label: labelOf(value) })), closed, listed: true }
      : undefined;
  const ownTags = new Map((rules.content.tags ?? []).map((entry) => [entry.id, entryName(entry)]));
  /** @param {string} word */
  function tag(word) {
    const [prefix, rest] = word.split(":");
    if (!rest) return ownTags.get(word) ?? rules.sense("tag", word);
    return rules.knows(word) ? rules.term(word) : `${rules.term(`${prefix}:`)} ${rules.thing(rest)}`;
  }
  /** @param {string} word */
  const number = (word) =>
    word.includes(":") ? rules.thing(word.replace(/^\w+:/, "")) : rules.sense("number", word);
  const { stats } = choices;
  const stat = (/** @type {string} */ word) => (word.includes(":") ? tag(word) : rules.term(word));
  /** @param {string} word */
  const modified = (word) =>
    word.startsWith("other.")
      ? t("The other's {stat}", { stat: stat(word.replace("other.", "")) })
      : stat(word);
  const named = new Map(
    entries.filter(({ section }) => section !== "conditions").map(({ id, name }) => [id, name]),
  );
  return {
    action: list(choices.action_tags, tag),
    combatant: list(choices.combatant_tags, tag),
    own: list(choices.own_tags, tag),
    check: list(choices.checks, rules.term),
    resist: list(choices.resists, rules.term),
    element: list(choices.elements, (word) => rules.sense("element", word)),
    school: list(choices.schools, rules.term),
    resource: list(choices.resources, number),
    numbers: list(choices.numbers, number),
    ability: list([...named.keys()], (id) => String(named.get(id)), true),
    stat: list(stats, stat),
    modified: list([...stats, "max_hp", ...stats.map((each) => `other.${each}`)], modified),
  };
}
