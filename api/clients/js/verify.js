// Checks a fight's hash chain and open dice from what any seat may read.

import { bytesToHex, concatBytes, hexToBytes, hmac, sha256, utf8ToBytes } from "./vendor/libraries.js";

/** @import { Commit, Fault, FightEvent, Receipt, Roll, Verification } from "./types.js" */
/** @typedef {{version: number, pool: Uint8Array, index: number, sides: number, face: number}} Die */

const ALGORITHM = "hmac-sha256-v1";
const SPAN = 2n ** 64n;

class Broken extends Error {
  /** @param {Fault["kind"]} kind @param {number} version */
  constructor(kind, version) {
    super(kind);
    this.fault = { kind, version };
  }
}

/**
 * Everything is read from the bytes that were hashed, never from the message around them.
 * @param {AsyncIterable<Commit> | Iterable<Commit>} commits All of them, each with its `proof`.
 * @param {Receipt[]} [receipts] Hashes that were seen earlier.
 * @param {(version: number) => void} [onProgress]
 * @returns {Promise<Verification>}
 */
export async function verify(commits, receipts = [], onProgress) {
  const dice = new DiceCheck();
  /** @type {Verification} */
  const result = { fault: null, commits: 0, receipts: 0, dice: dice.counts };
  let head = bytesToHex(new Uint8Array(32));
  try {
    for await (const commit of commits) {
      const version = result.commits + 1;
      dice.read(linked(head, commit, version));
      head = commit.hash;
      const kept = receipts.filter((receipt) => receipt.version === version);
      if (kept.some((receipt) => receipt.hash !== head)) throw new Broken("receipt", version);
      result.receipts += kept.length;
      result.commits = version;
      onProgress?.(version);
    }
    if (result.receipts < receipts.length) throw new Broken("cut_short", result.commits + 1);
  } catch (error) {
    if (!(error instanceof Broken)) throw error;
    result.fault = error.fault;
  }
  if (dice.abandoned.length > 0) result.abandoned = dice.abandoned;
  return result;
}

/** The public part of a commit, if it follows from `previous`. @returns {Commit}
 * @param {string} previous @param {Commit} commit @param {number} version */
function linked(previous, { hash, proof }, version) {
  if (!proof || !isDigest(proof.full_digest)) throw new Broken("chain", version);
  const parts = [hexToBytes(previous), sha256(utf8ToBytes(proof.public)), hexToBytes(proof.full_digest)];
  if (bytesToHex(sha256(concatBytes(...parts))) !== hash) throw new Broken("chain", version);
  const shown = JSON.parse(proof.public);
  if (shown.version !== version) throw new Broken("gap", version);
  return shown;
}

class DiceCheck {
  counts = { verified: 0, unrevealed: 0, supplied: 0, redone: 0 };
  /** Seeds that were replaced without being revealed. @type {{version: number, dice: number}[]} */
  abandoned = [];
  /** @type {Uint8Array} */
  #pool = new Uint8Array(32);
  /** @type {string | null} */
  #commitment = null;
  #supplied = false;
  /** The dice of the seed that is in use. @type {Die[]} */
  #waiting = [];

  /** @param {Commit} commit */
  read({ version, command, entropy, events, rolls }) {
    if (command && (command.entropy ?? null) !== entropy) throw new Broken("seed", version);
    if (entropy !== null) this.#pool = sha256(concatBytes(this.#pool, utf8ToBytes(entropy)));
    for (const event of events) {
      if (event.type === "FightCreated" && version === 1) this.#supplied = event.dice === "supplied";
      if (event.type === "SeedsCommitted") this.#commit(event, version);
      if (event.type === "SeedsRevealed") this.#reveal(String(event.open), version);
      if (event.type === "FightClosed" && this.#commitment !== null) throw new Broken("seed", version);
    }
    const rewinds = events.some((event) => event.type === "Rewound");
    for (const roll of rolls) this.#note(roll, version, rewinds);
  }

  /** @param {FightEvent} event @param {number} version */
  #commit(event, version) {
    if (event.algorithm !== ALGORITHM) throw new Broken("algorithm", version);
    this.#commitment = /** @type {{open: string}} */ (event.commitments).open;
    if (this.#waiting.length > 0) this.abandoned.push({ version, dice: this.#waiting.length });
    this.counts.unrevealed -= this.#waiting.length;
    this.#waiting = [];
  }

  /** @param {string} seed @param {number} version */
  #reveal(seed, version) {
    if (!isDigest(seed) || bytesToHex(sha256(hexToBytes(seed))) !== this.#commitment) {
      throw new Broken("seed", version);
    }
    for (const die of this.#waiting.splice(0)) {
      if (faceOf(hexToBytes(seed), die) !== die.face) throw new Broken("die", die.version);
      this.counts.unrevealed--;
      this.counts.verified++;
    }
    this.#commitment = null;
  }

  /** @param {Roll} roll @param {number} version @param {boolean} rewinds */
  #note({ source, faces, sides, index }, version, rewinds) {
    if (faces.some((face) => face < 1 || face > sides)) throw new Broken("die", version);
    if (source === "redo" && rewinds) {
      this.counts.redone += faces.length;
    } else if (source === "supplied" && this.#supplied) {
      this.counts.supplied += faces.length;
    } else {
      if (source !== "open" || this.#supplied || this.#commitment === null) throw new Broken("seed", version);
      // A server that could skip an index could choose among faces.
      if (index !== this.#waiting.length) throw new Broken("die_skipped", version);
      for (const face of faces) {
        this.#waiting.push({ version, pool: this.#pool, index: this.#waiting.length, sides, face });
      }
      this.counts.unrevealed += faces.length;
    }
  }
}

/** @param {Uint8Array} seed @param {Die} die */
function faceOf(seed, { pool, index, sides }) {
  const counters = new DataView(new ArrayBuffer(12));
  counters.setBigUint64(0, BigInt(index));
  for (let attempt = 0; ; attempt++) {
    counters.setUint32(8, attempt);
    const digest = hmac(sha256, seed, concatBytes(pool, new Uint8Array(counters.buffer)));
    const draw = BigInt(`0x${bytesToHex(digest.subarray(0, 8))}`);
    if (draw < SPAN - (SPAN % BigInt(sides))) return Number(draw % BigInt(sides)) + 1;
  }
}

/** @param {string} text */
function isDigest(text) {
  return /^[0-9a-f]{64}$/.test(text);
}
