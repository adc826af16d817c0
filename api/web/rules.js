// What the server says of a ruleset: its schemas, its words, and the table's content.

import { inlined, variantsOf } from "./forms/schema.js";
import { language, t } from "./words/language.js";
import { entryName, vocabulary } from "./words/vocabulary.js";

/** @import { Content, Rules, Session } from "./types.js" */

/** Answers that do not change while the server runs. @type {Map<string, any>} */
const fixed = new Map();

/** @param {Session} session @param {string} path */
async function once(session, path) {
  if (!fixed.has(path)) fixed.set(path, await session.ransen.transport.json("GET", path));
  return fixed.get(path);
}

/** @param {Session} session @param {string} ruleset */
export function contentPath(session, ruleset) {
  return `${session.table.path}/content/${ruleset}`;
}

/** @param {Session} session @param {string} id @returns {Promise<Rules>} */
export async function loadRules(session, id) {
  const summary = session.rulesets.find((each) => each.id === id);
  if (!summary) throw new Error(t("This server has no ruleset {id}.", { id }));
  const schema = async (/** @type {string} */ shape) =>
    inlined(await once(session, `/v1/rulesets/${id}/schemas/${shape}`));
  const query = { starter: true };
  const [command, sheet, options, contentSchema, glossary, content] = await Promise.all([
    schema("command"),
    schema("sheet"),
    schema("options"),
    schema("content"),
    once(session, `/v1/rulesets/${id}/glossary?lang=${language()}`),
    session.isGm ? session.ransen.transport.json("GET", contentPath(session, id), { query }) : {},
  ]);
  const entries = Object.values(/** @type {Content} */ (content)).flat();
  const names = new Map(entries.map((entry) => [entry.id, entryName(entry)]));
  return {
    ...summary,
    session,
    name: entryName(summary),
    commands: variantsOf(command),
    sheet,
    options,
    contentSchema,
    content,
    ...vocabulary(new Map(Object.entries(glossary.terms)), names),
    gist: (rule) =>
      (glossary.rules[rule] ?? []).map((/** @type {{gist: string}} */ clause) => clause.gist).join(" "),
  };
}
