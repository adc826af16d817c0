// Keeping up with a fight, and looking back at any version of it.

import { keepReceipt } from "../audit/receipts.js";
import { useEffect, useMemo, useRef, useState } from "../vendor/libraries.js";

/** @import { FeedState, Fight, View } from "../types.js" */

const KEPT_VIEWS = 64;
// Well inside a player's rate limit.
const LEAST_GAP_MS = 33;

/** A browser holds only six connections to a host over HTTP/1.1, so a tab out of sight gives up its own. */
function useWatched() {
  const [watched, setWatched] = useState(!document.hidden);
  useEffect(() => {
    const update = () => setWatched(!document.hidden);
    document.addEventListener("visibilitychange", update);
    update();
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return watched;
}

/** @param {Fight} fight */
export function useFeed(fight) {
  const [head, setHead] = useState(/** @type {View | null} */ (null));
  const [state, setState] = useState(/** @type {FeedState} */ ("connecting"));
  const [error, setError] = useState(/** @type {unknown} */ (null));
  const [rewritten, setRewritten] = useState(false);
  const [tries, setTries] = useState(0);
  // A disclosed fight reads as the GM's from the next connection on.
  const disclosed = head?.disclosed === true;
  const watched = useWatched();
  useEffect(() => {
    if (!watched) return;
    const stop = new AbortController();
    /** @param {View} view */
    function onView(view) {
      if (!keepReceipt(fight.id, view)) setRewritten(true);
      setHead(view);
    }
    setError(null);
    fight.follow({ onView, onState: setState, signal: stop.signal }).catch(setError);
    return () => stop.abort();
  }, [fight, tries, disclosed, watched]);
  return { head, state, error, rewritten, reload: () => setTries(tries + 1) };
}

/**
 * The view at a version. One request is out at a time, and always for the latest wish, so a scrub
 * shows what it passes without falling behind.
 * @param {Fight} fight @param {number | null} at
 */
export function useMoment(fight, at) {
  const [shown, setShown] = useState(/** @type {{view?: View, error?: unknown}} */ ({}));
  const kept = useMemo(() => /** @type {Map<number, View>} */ (new Map()), [fight]);
  const wish = useRef({ at, busy: false }).current;
  wish.at = at;
  async function catchUp() {
    wish.busy = true;
    try {
      for (let done = 0; wish.at !== null && wish.at !== done; ) {
        done = wish.at;
        const gap = new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS));
        const view = kept.get(done) ?? (await fight.view({ at: done }));
        kept.set(done, view);
        if (kept.size > KEPT_VIEWS) kept.delete(Number(kept.keys().next().value));
        setShown({ view });
        await gap;
      }
    } catch (error) {
      setShown({ error });
    }
    wish.busy = false;
  }
  useEffect(() => {
    if (at !== null && !wish.busy) catchUp();
  }, [at]);
  return { ...(at === null ? {} : shown), reload: catchUp };
}
