// One fight: reading it, commanding it, following it and checking it.

import { follow } from "./feed.js";
import { newKey, Problem } from "./transport.js";
import { bytesToHex, sha256, utf8ToBytes } from "./vendor/libraries.js";
import { verify } from "./verify.js";

/** @import { Transport } from "./transport.js" */
/** @import { Actions, Command, Commit, Created, FeedOptions, Forecast, Grid } from "./types.js" */
/** @import { Explanation, Initiative, Language, LogEntry, Receipt, SendOptions, View } from "./types.js" */
/** @import { CorrectionPreview, Description, FightOrigin } from "./types.js" */
/** @typedef {{at?: number, signal?: AbortSignal}} Moment */

export class Fight {
  /** The latest version that a current view, a receipt or the feed has shown. @type {number | null} */
  version = null;

  /** @param {Transport} transport @param {string} id */
  constructor(transport, id) {
    this.transport = transport;
    this.id = id;
    this.path = `/v1/fights/${encodeURIComponent(id)}`;
  }

  /** @param {Moment} [moment] @returns {Promise<View>} */
  async view({ at, signal } = {}) {
    const view = await this.transport.json("GET", this.path, { query: { at }, signal });
    return at === undefined ? this.#saw(view) : view;
  }

  /** @param {Moment} [moment] @returns {Promise<Initiative>} */
  initiative({ at, signal } = {}) {
    return this.transport.json("GET", `${this.path}/initiative`, { query: { at }, signal });
  }

  /** @param {Moment} [moment] @returns {Promise<Grid>} */
  grid({ at, signal } = {}) {
    return this.transport.json("GET", `${this.path}/grid`, { query: { at }, signal });
  }

  /** @param {string} actor @param {AbortSignal} [signal] @returns {Promise<Actions>} */
  actions(actor, signal) {
    return this.transport.json("GET", `${this.path}/actions`, { query: { actor }, signal });
  }

  /** @param {Command} command @param {AbortSignal} [signal] @returns {Promise<Forecast>} */
  preview(command, signal) {
    return this.transport.json("POST", `${this.path}/preview`, { json: command, repeatable: true, signal });
  }

  /**
   * The command takes effect once, however often the request is repeated. If the fight has moved on
   * from the expected version, it is refused with `version_conflict`.
   * @param {Command} command @param {SendOptions} [options] @returns {Promise<Commit>}
   */
  async send(command, { expectedVersion = this.version, key = newKey(), dice, signal } = {}) {
    // The same key must come with the same body, so the entropy follows from the key.
    let json = { entropy: bytesToHex(sha256(utf8ToBytes(key))).slice(0, 32), ...command };
    const query = { expected_version: expectedVersion };
    for (;;) {
      try {
        return this.#saw(
          await this.transport.json("POST", `${this.path}/commands`, { json, query, key, signal }),
        );
      } catch (error) {
        if (!(dice && error instanceof Problem && error.roll)) throw error;
        json = { ...json, faces: [...(json.faces ?? []), ...(await dice(error.roll))] };
      }
    }
  }

  /**
   * Resolves when `options.signal` aborts. Rejects with what no retry can mend, such as a revoked token.
   * @param {FeedOptions} options
   */
  follow({ onView, onCommit, ...options }) {
    return follow(this.transport, `${this.path}/stream`, {
      ...options,
      onView: onView && ((view) => onView(this.#saw(view))),
      onCommit: (commit) => {
        this.#saw(commit);
        onCommit?.(commit);
      },
    });
  }

  /**
   * The history, a page at a time.
   * @param {{after?: number, limit?: number, proof?: boolean}} [query] @returns {AsyncGenerator<Commit>}
   */
  async *commits(query = {}) {
    /** @type {number | null} */
    let after = query.after ?? 0;
    do {
      /** @type {{commits: Commit[], next: number | null}} */
      const page = await this.transport.json("GET", `${this.path}/commits`, { query: { ...query, after } });
      yield* page.commits;
      after = page.next;
    } while (after !== null);
  }

  /**
   * Checks the whole chain, the open dice, and the hashes that the caller kept.
   * @param {Receipt[]} [receipts] @param {(version: number) => void} [onProgress]
   */
  verify(receipts, onProgress) {
    return verify(this.commits({ proof: true }), receipts, onProgress);
  }

  /**
   * A page of the history in plain words.
   * @param {{after?: number, limit?: number, lang?: Language}} [query]
   * @returns {Promise<{entries: LogEntry[], next: number | null}>}
   */
  log(query) {
    return this.transport.json("GET", `${this.path}/log`, { query });
  }

  /** @param {number} version @param {Language} [lang] @returns {Promise<Explanation>} */
  explanation(version, lang) {
    return this.transport.json("GET", `${this.path}/commits/${version}/explanation`, { query: { lang } });
  }

  /**
   * The names of the spells, items and conditions that this seat may know of, by id.
   * @param {Moment & {lang?: Language}} [options] @returns {Promise<Map<string, string>>}
   */
  async names({ at, lang, signal } = {}) {
    const { names } = await this.transport.json("GET", `${this.path}/names`, { query: { at, lang }, signal });
    return new Map(Object.entries(names));
  }

  /**
   * What the abilities, spells, items and conditions that this seat may know of do, in sentences.
   * @param {Moment & {lang?: Language}} [options] @returns {Promise<Description[]>}
   */
  async descriptions({ at, lang, signal } = {}) {
    return (await this.transport.json("GET", `${this.path}/descriptions`, { query: { at, lang }, signal }))
      .entries;
  }

  /**
   * The new result of a Rewind, Redo or Undo, and what it would discard. For the GM.
   * @param {Command} command @param {Language} [lang] @param {AbortSignal} [signal]
   * @returns {Promise<CorrectionPreview>}
   */
  previewCorrection(command, lang, signal) {
    const request = { json: command, query: { lang }, repeatable: true, signal };
    return this.transport.json("POST", `${this.path}/correction-preview`, request);
  }

  /** Whether it is a live fight, a fork or an import. @returns {Promise<FightOrigin>} */
  origin() {
    return this.transport.json("GET", `${this.path}/origin`);
  }

  /** Shows a private fork to the whole table, for good. @returns {Promise<void>} */
  share() {
    return this.transport.json("POST", `${this.path}/share`, { repeatable: true });
  }

  /**
   * A copy that only GMs see until it is shared. By default, from the last version before it was closed.
   * @param {number} [at] @returns {Promise<Created>}
   */
  fork(at, key = newKey()) {
    return this.transport.json("POST", `${this.path}/forks`, { json: { at }, key });
  }

  /** The log as JSON Lines: all of it, or what the whole table may see. @param {"table"} [audience] */
  export(audience) {
    return this.transport.blob(`${this.path}/export`, { query: { audience } });
  }

  /** @template {{version: number}} T @param {T} message */
  #saw(message) {
    this.version = Math.max(this.version ?? 0, message.version);
    return message;
  }
}
