// Reading from the server, with plain states for waiting and for failure.

import { html, useEffect, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { ProblemText } from "./notices.js";

/**
 * `value` stays while the next is on its way; `fresh` says that it belongs to the present inputs.
 * @template T
 * @typedef {{value: T | undefined, error: unknown, fresh: boolean, reload: () => void}} Loaded
 */

/**
 * @template T
 * @param {(signal: AbortSignal) => Promise<T> | T} load @param {unknown[]} inputs
 * @param {number} [afterMs] How long the inputs must stay the same first.
 * @returns {Loaded<T>}
 */
export function useLoad(load, inputs, afterMs = 0) {
  const [tries, setTries] = useState(0);
  const [state, setState] = useState(/** @type {{value?: T, error?: unknown, inputs?: unknown[]}} */ ({}));
  useEffect(() => {
    const stop = new AbortController();
    async function run() {
      try {
        const value = await load(stop.signal);
        if (!stop.signal.aborted) setState({ value, inputs });
      } catch (error) {
        if (!stop.signal.aborted) setState({ error, inputs });
      }
    }
    const timer = setTimeout(run, afterMs);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [...inputs, tries]);
  const fresh = state.inputs?.every((input, place) => input === inputs[place]) ?? false;
  return {
    value: state.value,
    error: fresh ? state.error : undefined,
    fresh,
    reload: () => setTries((n) => n + 1),
  };
}

/** @param {{of: {error: unknown, reload: () => void}}} props */
export function Pending({ of }) {
  if (!of.error) return html`<p class="pending" role="status">${t("Loading…", "読み込み中…")}</p>`;
  return html`<div class="failed">
    <${ProblemText} error=${of.error} />
    <button onClick=${of.reload}>${t("Try again", "再試行")}</button>
  </div>`;
}
