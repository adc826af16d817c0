// Keeping up with a fight, and looking back at any version of it.

import { isAside } from "../../clients/js/asides.js";
import { keepReceipt } from "../audit/receipts.js";
import { useRetry } from "../ui/loading.js";
import { useEffect, useMemo, useRef, useState } from "../vendor/libraries.js";

/** @import { Commit, FeedState, Fight, View } from "../types.js" */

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

/**
 * `playVersion` is the latest version that changed the game, which a free roll does not.
 * @param {Fight} fight
 */
export function useFeed(fight) {
  const [{ head, playVersion }, setLatest] = useState({
    head: /** @type {View | null} */ (null),
    playVersion: 0,
  });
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
    let asideVersion = 0;
    /** @param {Commit} commit */
    function onCommit(commit) {
      if (isAside(commit)) asideVersion = commit.version;
    }
    /** @param {View} view */
    function onView(view) {
      if (!keepReceipt(fight.id, view)) setRewritten(true);
      const aside = view.version === asideVersion;
      setLatest((was) => {
        const unchanged = was.head?.version === view.version || (aside && sameTurn(was.head, view));
        return { head: view, playVersion: unchanged ? was.playVersion : view.version };
      });
    }
    setError(null);
    fight.follow({ onCommit, onView, onState: setState, signal: stop.signal }).catch(setError);
    return () => stop.abort();
  }, [fight, tries, disclosed, watched]);
  return { head, playVersion, state, error, rewritten, reload: () => setTries(tries + 1) };
}

/** A commit that shows a player no event can still pass the turn on. @param {View | null} before @param {View} after */
function sameTurn(before, after) {
  return JSON.stringify([before?.turn, before?.prompt]) === JSON.stringify([after.turn, after.prompt]);
}

/**
 * The view at a past version. One request is out at a time, always for the version wanted last, so that
 * dragging the timeline shows what it passes without falling behind.
 * @param {Fight} fight @param {number | null} at
 */
export function useMoment(fight, at) {
  const [shown, setShown] = useState(/** @type {{view?: View, error?: unknown}} */ ({}));
  const kept = useMemo(() => /** @type {Map<number, View>} */ (new Map()), [fight]);
  const wanted = useRef({ at, busy: false }).current;
  wanted.at = at;
  async function catchUp() {
    wanted.busy = true;
    try {
      for (let done = 0; wanted.at !== null && wanted.at !== done; ) {
        done = wanted.at;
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
    wanted.busy = false;
  }
  useEffect(() => {
    if (at !== null && !wanted.busy) catchUp();
  }, [at]);
  useRetry(shown.error, catchUp);
  return { ...(at === null ? {} : shown), reload: catchUp };
}
