// What forms need to offer abilities: the templates, the entries in sentences, and the words to write with.

import { language } from "../words/language.js";

/** @import { Answer, Description, Rules } from "../types.js" */
/** @typedef {Answer<"/v1/rulesets/{ruleset}/templates">["templates"][number]} Template */

/**
 * A player's holds only what every table has.
 * @typedef {object} Catalogue
 * @property {Rules} rules
 * @property {Template[]} templates
 * @property {Description[]} entries
 * @property {Answer<"/v1/tables/{table}/abilities/{ruleset}/choices"> | null} choices Null in a ruleset without abilities.
 */

/** @param {Rules} rules @param {string} part */
export function abilitiesPath({ session, id }, part) {
  return `${session.table.path}/abilities/${id}/${part}`;
}

/** @param {Rules} rules */
export function hasAbilities(rules) {
  return rules.reactions.includes("ability");
}

/** @param {Rules} rules @returns {Promise<Catalogue>} */
export async function loadCatalogue(rules) {
  if (!hasAbilities(rules)) return { rules, templates: [], entries: [], choices: null };
  const { transport } = rules.session.ransen;
  const [{ templates }, { entries }, choices] = await Promise.all([
    transport.json("GET", `/v1/rulesets/${rules.id}/templates`),
    transport.json("GET", abilitiesPath(rules, "descriptions"), { query: { lang: language() } }),
    transport.json("GET", abilitiesPath(rules, "choices")),
  ]);
  return { rules, templates, entries, choices };
}

/** @param {Template} template */
export function needsNumbers({ parameters = [] }) {
  return parameters.some(({ required = true }) => required);
}

/** As a line of a list to pick from. @param {Template} template */
export function templateLine({ id, name, name_ja: nameJa, text, text_ja: textJa, aliases = [] }) {
  const [title, told] = language() === "ja" ? [nameJa, textJa] : [name, text];
  return { id, name: title, text: told, keywords: [name, nameJa, ...aliases] };
}
