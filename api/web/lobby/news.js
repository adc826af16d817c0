// Noticing a table's new fights.

import { useEffect, useRef } from "../vendor/libraries.js";

/** @import { FightSummary, Session } from "../types.js" */

// The table has a feed too, but a second stream would halve the tabs that a browser can connect.
const ASK_EVERY_MS = 4000;

/** @param {Session} session @param {number} limit @returns {Promise<{fights: FightSummary[], next: string | null}>} */
export function newestFights({ ransen, table }, limit, after = /** @type {string | null} */ (null)) {
  return ransen.transport.json("GET", `${table.path}/fights`, { query: { order: "newest", limit, after } });
}

/** @param {Session} session @param {(fight: FightSummary) => void} onFight */
export function useNewFights(session, onFight) {
  const listener = useRef(onFight);
  listener.current = onFight;
  useEffect(() => {
    /** @type {string | null | undefined} */
    let known;
    let stopped = false;
    async function ask() {
      if (stopped) return;
      // The feed's own banner reports a lost connection.
      const page = document.hidden ? null : await newestFights(session, 1).catch(() => null);
      const newest = page?.fights[0];
      if (!stopped && newest && known !== undefined && newest.id !== known) listener.current(newest);
      if (page) known = newest?.id ?? null;
      setTimeout(ask, ASK_EVERY_MS);
    }
    ask();
    return () => {
      stopped = true;
    };
  }, [session]);
}
