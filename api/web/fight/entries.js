// Reading the entries of the log that lead up to the moment shown.

import { SCRUB_PAUSE_MS } from "../combatants/roster.js";
import { useLoad } from "../ui/loading.js";
import { useMemo } from "../vendor/libraries.js";
import { language } from "../words/language.js";

/** @import { Fight, LogEntry, Scene } from "../types.js" */

const READ_AT_ONCE = 80;

/** The last `count` entries, the latest first. @param {Scene} scene @param {number} count */
export function useEntries({ fight, view, head, live }, count) {
  const known = useMemo(() => new Map(), [language(), head.disclosed]);
  const pause = live || known.has(view.version) ? 0 : SCRUB_PAUSE_MS;
  return useLoad(() => entriesUpTo(fight, known, view.version, count), [view.version, count, known], pause);
}

/**
 * @param {Fight} fight @param {Map<number, LogEntry>} known Each entry is read once, until a correction comes.
 * @param {number} last @param {number} count @returns {Promise<LogEntry[]>}
 */
async function entriesUpTo(fight, known, last, count) {
  const versions = Array.from({ length: Math.min(count, last) }, (_, back) => last - back);
  // It is looked for anew each time, since another reading may have emptied `known` meanwhile.
  const oldestMissing = () => versions.findLast((version) => !known.has(version));
  for (let version = oldestMissing(); version !== undefined; version = oldestMissing()) {
    const { entries } = await fight.log({ after: version - 1, limit: READ_AT_ONCE, lang: language() });
    if (entries.length === 0) break;
    // A rewind or a verdict changes the notices of earlier entries, so those are read again.
    const revised = entries.some(({ mark }) => mark === "rewind" || mark === "verdict");
    if (revised && known.size > 0 && version > Math.max(...known.keys())) {
      known.clear();
      continue;
    }
    for (const entry of entries) known.set(entry.version, entry);
  }
  return versions.flatMap((version) => known.get(version) ?? []);
}
