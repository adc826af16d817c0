// The server plays a whole order at once. This holds its commits back, and shows them one by one.

/** @import { Commit, Fight, View } from "../types.js" */

const PAUSE_MS = { move: 500, roll: 1000 };
// A long order goes faster, so that catching up never takes much longer than this.
const CATCH_UP_MS = 20_000;

/** @type {WeakMap<View, Commit>} */
const causes = new WeakMap();
/** @type {WeakMap<Fight, () => void>} */
const skips = new WeakMap();

/** The commit that has just led to a view, if the page saw it happen. @param {View} view */
export function causeOf(view) {
  return causes.get(view);
}

/** Shows the present at once. @param {Fight} fight */
export function skipAhead(fight) {
  skips.get(fight)?.();
}

/**
 * Wraps a feed's listeners. What people do is passed on at once, unless autoplay is still being shown.
 * @param {Fight} fight @param {AbortSignal} signal
 * @param {{onCommit: (commit: Commit) => void, onView: (view: View) => void}} listeners
 */
export function paced(fight, signal, { onCommit, onView }) {
  /** @type {{commit: Commit, view?: View}[]} */
  let waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function showNext() {
    timer = undefined;
    while (timer === undefined && waiting[0]?.view && !signal.aborted) {
      const [{ commit, view }, ...rest] = /** @type {{commit: Commit, view: View}[]} */ (waiting);
      waiting = rest;
      causes.set(view, commit);
      onCommit(commit);
      onView(view);
      if (commit.by.autoplay && commit.events.length > 0) {
        const pause = commit.rolls.length > 0 ? PAUSE_MS.roll : PAUSE_MS.move;
        timer = setTimeout(showNext, Math.min(pause, CATCH_UP_MS / (waiting.length + 1)));
      }
    }
  }

  function skip() {
    clearTimeout(timer);
    waiting = waiting.slice(
      Math.max(
        waiting.findLastIndex(({ view }) => view),
        0,
      ),
    );
    showNext();
  }

  skips.set(fight, skip);
  return {
    onCommit: (/** @type {Commit} */ commit) => void waiting.push({ commit }),
    /** @param {View} view */
    onView(view) {
      const last = waiting.at(-1);
      if (last?.commit.version !== view.version) {
        waiting = [];
        return onView(view);
      }
      last.view = view;
      if (last.commit.events.some(({ type }) => type === "Rewound")) skip();
      else if (timer === undefined) showNext();
    },
  };
}
