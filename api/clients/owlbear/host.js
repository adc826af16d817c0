// Calls to Owlbear Rodeo, which refuses long arrays and bursts of writes.

import { backOff } from "../js/transport.js";

export const MAX_ARRAY_ENTRIES = 8192;
const MAX_TRIES = 12;

/** Owlbear rejects with a plain object. @param {any} refusal @returns {{name?: string, message?: string}} */
export function causeOf(refusal) {
  return refusal?.error ?? refusal ?? {};
}

/** Repeats a write for as long as it is rate limited, up to about 20 s. @template T @param {() => Promise<T>} write */
export async function retrying(write) {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (refusal) {
      if (causeOf(refusal).name !== "RateLimitHit" || tries === MAX_TRIES) throw refusal;
      await backOff(tries);
    }
  }
}
