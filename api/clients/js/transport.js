// Sends HTTP requests with a token, and retries those that are safe to repeat.

import { bytesToHex } from "./vendor/libraries.js";

/** @import { Fields, Language, RollRequest } from "./types.js" */

/**
 * @typedef {object} Connection
 * @property {string | URL} url
 * @property {string} [token]
 * @property {Language | (() => Language)} [language] Of refusals. A browser's own is the default.
 * @property {number} [retryForMs]
 * @property {number} [timeoutMs]
 */

/**
 * @typedef {object} Request
 * @property {Record<string, string | number | boolean | null | undefined>} [query]
 * @property {unknown} [json]
 * @property {Blob} [file]
 * @property {string} [key] An idempotency key, which lets a POST be repeated.
 * @property {boolean} [repeatable] True for a POST that changes nothing, so it can be retried.
 * @property {AbortSignal} [signal]
 */

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 3000;
const TRANSIENT_STATUSES = new Set([0, 429, 502, 503, 504]);

/** The server's problem document. With `status` 0 and the code `unreachable`, no answer came. */
export class Problem extends Error {
  /** @param {{status: number, code: string, detail: string, params?: Fields, rule?: string, roll?: RollRequest}} document */
  constructor(document) {
    super(document.detail);
    this.name = "Problem";
    this.status = document.status;
    this.code = document.code;
    this.params = document.params ?? {};
    this.rule = document.rule ?? null;
    this.roll = document.roll ?? null;
    this.document = document;
  }

  /** Whether the same request may succeed later. */
  get transient() {
    return TRANSIENT_STATUSES.has(this.status);
  }
}

export class Transport {
  #token;

  /** @param {Connection} options */
  constructor({ url, token, language, retryForMs = 30_000, timeoutMs = 15_000 }) {
    this.base = new URL(String(url).replace(/\/?$/, "/"));
    this.#token = token;
    this.language = language;
    this.retryForMs = retryForMs;
    this.timeoutMs = timeoutMs;
  }

  /**
   * The decoded answer, or null if it has no body.
   * @param {string} method @param {string} path @param {Request} [request]
   * @returns {Promise<any>}
   */
  json(method, path, request = {}) {
    const timeoutMs = request.file ? undefined : this.timeoutMs;
    return this.#withRetries(method, request, timeoutMs, async (signal) => {
      const response = await this.open(method, path, { ...request, signal });
      return response.status === 204 ? null : response.json();
    });
  }

  /** A download. @param {string} path @param {Request} [request] @returns {Promise<Blob>} */
  blob(path, request = {}) {
    return this.#withRetries("GET", request, undefined, async (signal) => {
      return (await this.open("GET", path, { ...request, signal })).blob();
    });
  }

  /**
   * Makes one attempt, and leaves the response's body for the caller to read.
   * @param {string} method @param {string} path @param {Request} request
   */
  async open(method, path, { query = {}, json, file, key, signal }) {
    const url = new URL(path.replace(/^\//, ""), this.base);
    for (const [name, value] of Object.entries(query)) {
      if (value != null) url.searchParams.set(name, String(value));
    }
    const headers = new Headers();
    if (this.#token) headers.set("Authorization", `Bearer ${this.#token}`);
    const language = typeof this.language === "function" ? this.language() : this.language;
    if (language) headers.set("Accept-Language", language);
    if (key) headers.set("Idempotency-Key", key);
    if (json !== undefined) headers.set("Content-Type", "application/json");
    const body = json === undefined ? file : JSON.stringify(json);
    const response = await fetch(url, { method, headers, body, signal });
    if (!response.ok) throw await problemOf(response);
    return response;
  }

  /**
   * @template T
   * @param {string} method @param {Request} request @param {number | undefined} timeoutMs
   * @param {(signal: AbortSignal) => Promise<T>} attempt
   */
  async #withRetries(method, { key, repeatable, signal }, timeoutMs, attempt) {
    const safe = method !== "POST" || key !== undefined || repeatable;
    const giveUpAt = Date.now() + this.retryForMs;
    for (let failures = 0; ; failures++) {
      const limits = [signal, timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs)];
      try {
        return await attempt(AbortSignal.any(limits.filter((limit) => limit !== undefined)));
      } catch (error) {
        signal?.throwIfAborted();
        const problem = error instanceof Problem ? error : unreachable(error);
        const again = problem.status === 429 || (safe && problem.transient);
        if (!again || Date.now() >= giveUpAt) throw problem;
        await backOff(failures, signal);
      }
    }
  }
}

/** @param {unknown} cause */
function unreachable(cause) {
  const detail = `The server did not answer (${cause instanceof Error ? cause.message : cause}).`;
  return new Problem({ status: 0, code: "unreachable", detail });
}

/** A proxy may answer with an error page of its own, not a problem document. @param {Response} response */
async function problemOf(response) {
  if (response.headers.get("Content-Type")?.includes("problem+json")) {
    return new Problem(await response.json());
  }
  const detail = `The server answered ${response.status} ${response.statusText}.`;
  return new Problem({ status: response.status, code: "http_error", detail });
}

/**
 * Pauses grow, and vary so that clients do not all come back at once.
 * @param {number} failures @param {AbortSignal} [signal] @returns {Promise<void>}
 */
export function backOff(failures, signal) {
  const longestMs = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
  return new Promise((resolve) => {
    const timer = setTimeout(wake, longestMs * (0.5 + Math.random() / 2));
    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
    signal?.addEventListener("abort", wake);
  });
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function newKey() {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(16)));
}
