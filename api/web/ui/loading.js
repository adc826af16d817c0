// Reading from the server, with plain states for waiting and for failure.

import { Problem } from "../../clients/js/index.js";
import { html, useEffect, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { ProblemText } from "./notices.js";

const RETRY_MS = 1000;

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
  const reload = () => setTries((n) => n + 1);
  useRetry(state.error, reload);
  return {
    value: state.value,
    error: fresh ? state.error : undefined,
    fresh,
    reload,
  };
}

/** Tries again after an error that will pass, however long the outage is. @param {unknown} error @param {() => void} retry */
export function useRetry(error, retry) {
  useEffect(() => {
    if (!(error instanceof Problem && error.transient)) return;
    const timer = setTimeout(retry, RETRY_MS);
    return () => clearTimeout(timer);
  }, [error]);
}

/** @param {{of: {error: unknown, reload: () => void}}} props */
export function Pending({ of }) {
  if (!of.error) return html`<p class="pending" role="status">${t("Loading…")}</p>`;
  return html`<div class="failed">
    <${ProblemText} error=${of.error} />
    <button onClick=${of.reload}>${t("Try again")}</button>
  </div>`;
}
