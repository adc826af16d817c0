// A fight's server-sent events, resumed from the last version after any break.

import { backOff, Problem } from "./transport.js";
import { createParser } from "./vendor/libraries.js";

/** @import { Transport } from "./transport.js" */
/** @import { Commit, FeedOptions, View } from "./types.js" */

// The server sends a heartbeat every 15 s unless told otherwise.
const SILENCE_MS = 40_000;

/**
 * Resolves when `signal` aborts. Rejects if a retry cannot help: a revoked token, or a changed history.
 * @param {Transport} transport @param {string} path @param {FeedOptions} options
 */
export async function follow(transport, path, { after, afterHash, onView, onCommit, onState, signal }) {
  let cursor = after;
  let hash = afterHash;
  let failures = 0;
  const query = () => ({ after: cursor, after_hash: hash, view: onView ? true : undefined });
  onState?.("connecting");
  while (!signal?.aborted) {
    for await (const { event, data } of messages(transport, path, query(), signal)) {
      if (event === "open") {
        onState?.("live");
      } else if (event === "snapshot") {
        const view = /** @type {View} */ (JSON.parse(data));
        cursor = view.version;
        hash = view.hash;
        onView?.(view);
      } else if (event === undefined) {
        const commit = /** @type {Commit} */ (JSON.parse(data));
        if (cursor !== undefined && commit.version !== cursor + 1) break;
        cursor = commit.version;
        hash = commit.hash;
        failures = 0;
        onCommit?.(commit);
        if (commit.view) onView?.(commit.view);
      }
    }
    if (signal?.aborted) return;
    onState?.("lost");
    await backOff(failures++, signal);
  }
}

/**
 * The messages of one connection, until it breaks or falls silent.
 * @param {Transport} transport @param {string} path
 * @param {{after?: number, after_hash?: string, view?: boolean}} query @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<{event?: string, data: string}>}
 */
async function* messages(transport, path, query, signal) {
  const hangUp = new AbortController();
  const stop = () => hangUp.abort();
  signal?.addEventListener("abort", stop);
  let watchdog = setTimeout(stop, SILENCE_MS);
  /** @type {{event?: string, data: string}[]} */
  const parsed = [{ event: "open", data: "" }];
  const parser = createParser({ onEvent: (message) => parsed.push(message) });
  try {
    const { body } = await transport.open("GET", path, { query, signal: hangUp.signal });
    const reader = /** @type {NonNullable<typeof body>} */ (body)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(stop, SILENCE_MS);
      parser.feed(chunk.value);
      for (const message of parsed.splice(0)) {
        if (message.event === "end") throw new Problem(JSON.parse(message.data));
        if (!signal?.aborted) yield message;
      }
    }
  } catch (error) {
    if (error instanceof Problem && !error.transient && error.status < 500) throw error;
  } finally {
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
