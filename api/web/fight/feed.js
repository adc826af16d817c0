// Keeping up with a fight, and looking back at any version of it.

import { isAside } from "../../clients/js/asides.js";
import { Problem } from "../../clients/js/index.js";
import { keepReceipt } from "../audit/receipts.js";
import { paced } from "../autoplay/pacing.js";
import { useRetry } from "../ui/loading.js";
import { useEffect, useMemo, useRef, useState } from "../vendor/libraries.js";
import { NO_REMINDERS, remindersAfter, remindersAhead } from "./reminders.js";
import { verdictAfter } from "./verdict.js";

/** @import { Commit, FeedState, Fight, View } from "../types.js" */
/** @import { Reminder } from "./reminders.js" */

const KEPT_VIEWS = 64;
// Well inside a player's rate limit.
const LEAST_GAP_MS = 33;
const ASK_WHILE_HIDDEN_MS = 2000;
// How many of the commits that the feed did not bring are read for their reminders.
const MISSED_COMMITS_READ = 20;

/** A browser holds only six connections to a host over HTTP/1.1, so a tab out of sight gives up its own, and polls. */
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
  const { note, catchUp, ...noted } = useNotedEvents(fight);
  useEffect(() => {
    const stop = new AbortController();
    let asideVersion = 0;
    /** @param {Commit} commit */
    function onCommit(commit) {
      if (isAside(commit)) asideVersion = commit.version;
      note(commit);
    }
    /** @param {View} view */
    function onView(view) {
      if (!keepReceipt(fight.id, view)) setRewritten(true);
      catchUp(view.version);
      const aside = view.version === asideVersion;
      setLatest((was) => {
        const unchanged = was.head?.version === view.version || (aside && sameTurn(was.head, view));
        return { head: view, playVersion: unchanged ? was.playVersion : view.version };
      });
    }
    setError(null);
    const listeners = paced(fight, stop.signal, { onCommit, onView });
    if (watched) fight.follow({ ...listeners, onState: setState, signal: stop.signal }).catch(setError);
    else poll(fight, head?.version, onView, stop.signal);
    return () => stop.abort();
  }, [fight, tries, disclosed, watched]);
  return { head, playVersion, state, error, rewritten, ...noted, reload: () => setTries(tries + 1) };
}

/**
 * Asks for news until `signal` aborts. Errors are left for the feed to report, once the tab is in sight.
 * @param {Fight} fight @param {number | undefined} version @param {(view: View) => void} onView @param {AbortSignal} signal
 */
async function poll(fight, version, onView, signal) {
  for (let known = version; !signal.aborted; ) {
    try {
      if (known === undefined || (await fight.commits({ after: known, limit: 1 }).next()).value) {
        const view = await fight.view({ signal });
        known = view.version;
        if (!signal.aborted) onView(view);
      }
    } catch (error) {
      if (error instanceof Problem && !error.transient) return;
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_WHILE_HIDDEN_MS));
  }
}

/** What only commits tell: reminders, a verdict, and that the content has changed. @param {Fight} fight */
function useNotedEvents(fight) {
  const [reminders, setReminders] = useState(NO_REMINDERS);
  const [contentVersion, setContentVersion] = useState(0);
  const [verdictVersion, setVerdictVersion] = useState(0);
  const read = useRef(0);
  /** @param {Commit} commit */
  function note(commit) {
    read.current = Math.max(read.current, commit.version);
    setReminders((earlier) => remindersAfter(earlier, commit));
    setVerdictVersion((earlier) => verdictAfter(earlier, commit));
    if (commit.events.some(({ type }) => type === "ContentLoaded")) setContentVersion(commit.version);
  }
  /** Reads what came while the feed was closed. A page that has just opened reads only the latest commit. @param {number} version */
  async function catchUp(version) {
    if (version <= read.current) return;
    const after = Math.max(read.current || version - 1, version - MISSED_COMMITS_READ);
    if (read.current && after > read.current) setContentVersion(version);
    read.current = version;
    try {
      for await (const commit of fight.commits({ after, limit: version - after })) {
        note(commit);
        if (commit.version >= version) break;
      }
    } catch {
      // The log has the reminders too, and the feed reports a lost connection.
    }
  }
  return {
    reminders: reminders.shown,
    remindAhead: (/** @type {Reminder[]} */ coming) => setReminders((noted) => remindersAhead(noted, coming)),
    clearReminders: () => setReminders((noted) => ({ ...noted, shown: [] })),
    contentVersion,
    verdictVersion,
    note,
    catchUp,
  };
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
