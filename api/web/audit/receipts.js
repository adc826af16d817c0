// The hashes that this browser has seen. Each one proves the whole history up to its version unchanged.

import { recall, remember } from "../storage.js";

/** @import { Receipt } from "../types.js" */

const KEPT = 100;

/** The oldest first. @param {string} fight @returns {Receipt[]} */
export function receiptsOf(fight) {
  return recall(`receipts:${fight}`, []);
}

/**
 * Stores a hash. Returns false if a different one is already stored for that version.
 * @param {string} fight @param {Receipt} head
 */
export function keepReceipt(fight, { version, hash }) {
  const held = receiptsOf(fight);
  const same = held.find((receipt) => receipt.version === version);
  if (same) return same.hash === hash;
  held.push({ version, hash });
  held.sort((a, b) => a.version - b.version);
  // Drop only a hash whose successor is also stored. The last one before a gap is the only evidence
  // against a rewrite that was made while this browser was not watching.
  const spare = held.findIndex((receipt, place) => held[place + 1]?.version === receipt.version + 1);
  if (held.length > KEPT && spare >= 0) held.splice(spare, 1);
  remember(`receipts:${fight}`, held);
  return true;
}
