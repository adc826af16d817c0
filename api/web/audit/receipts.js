// The hashes that this browser has seen. Each one pins the whole history up to its version.

import { recall, remember } from "../storage.js";

/** @import { Receipt } from "../types.js" */

const KEPT = 100;

/** The oldest first. @param {string} fight @returns {Receipt[]} */
export function receiptsOf(fight) {
  return recall(`receipts:${fight}`, []);
}

/**
 * False if another hash is held for that version.
 * @param {string} fight @param {Receipt} head
 */
export function keepReceipt(fight, { version, hash }) {
  const held = receiptsOf(fight);
  const same = held.find((receipt) => receipt.version === version);
  if (same) return same.hash === hash;
  held.push({ version, hash });
  held.sort((a, b) => a.version - b.version);
  // The last hash before each break in watching stays: a rewrite could hide behind the later ones.
  const spare = held.findIndex((receipt, place) => held[place + 1]?.version === receipt.version + 1);
  if (held.length > KEPT && spare >= 0) held.splice(spare, 1);
  remember(`receipts:${fight}`, held);
  return true;
}
