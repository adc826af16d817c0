// Which system a table plays, so that its screens open on that one.

import { contentPath } from "../rules.js";
import { readLibrary } from "../sheets/library.js";
import { newestFights } from "./news.js";

/** @import { Session } from "../types.js" */

/** That of the latest fight. Before any fight, that of the table's sheets, or of its own content. @param {Session} session */
export async function usualRuleset(session) {
  const { ransen, rulesets, isGm } = session;
  const isKnown = (/** @type {{ruleset: string}} */ { ruleset }) => rulesets.some(({ id }) => id === ruleset);
  const used =
    (await newestFights(session, 1)).fights.find(isKnown) ??
    (isGm ? (await readLibrary(session)).find(isKnown) : undefined);
  if (used) return used.ruleset;
  for (const { id } of isGm ? rulesets : []) {
    if (Object.keys(await ransen.transport.json("GET", contentPath(session, id))).length > 0) return id;
  }
  return rulesets[0].id;
}
