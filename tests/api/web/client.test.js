// The JavaScript client in Node.js, against the server that test_client.py starts.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { afterEach, test } from "node:test";

const { Ransen, verify } = await import(process.env.CLIENT);
const { URL: url, TOKEN: token, CREATION: creation } = process.env;
const realFetch = fetch;
const ROLL = { type: "RollDice", formula: "3D6" };

afterEach(() => {
  globalThis.fetch = realFetch;
});

async function newFight(changes = {}) {
  const ransen = new Ransen({ url, token });
  const table = ransen.table((await ransen.me()).table);
  const { id } = await table.createFight({ ...JSON.parse(creation), ...changes });
  return [ransen.fight(id), ransen.fight(id)];
}

async function closedLog() {
  const [fight] = await newFight();
  for (const command of [ROLL, { type: "RotateSeed" }, ROLL, ROLL, { type: "CloseFight" }])
    await fight.send(command);
  const commits = [];
  for await (const commit of fight.commits({ proof: true, limit: 2 })) commits.push(commit);
  return commits;
}

/** What a server that lies would do: change a commit, and hash the chain anew. */
function forged(commits, version, change) {
  const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();
  let hash = Buffer.alloc(32);
  return commits.map((commit) => {
    const shown = JSON.parse(commit.proof.public);
    if (commit.version === version) change(shown);
    const proof = {
      ...commit.proof,
      public: commit.version === version ? JSON.stringify(shown) : commit.proof.public,
    };
    hash = sha256(hash, sha256(Buffer.from(proof.public)), Buffer.from(proof.full_digest, "hex"));
    return { ...commit, proof, hash: hash.toString("hex") };
  });
}

test("a command whose reply is lost takes effect once", async () => {
  const [fight] = await newFight();
  let losses = 2;
  globalThis.fetch = async (...request) => {
    const response = await realFetch(...request);
    if (losses-- > 0) throw new TypeError("connection reset");
    return response;
  };
  const receipt = await fight.send(ROLL);
  assert.deepEqual([receipt.version, (await fight.view()).version], [2, 2]);
  assert.match(receipt.entropy, /^[0-9a-f]{32}$/);
});

test("the caller's own key gets the first receipt again", async () => {
  const [fight, again] = await newFight();
  assert.deepEqual(await fight.send(ROLL, { key: "k" }), await again.send(ROLL, { key: "k" }));
});

test("a command on a stale view is refused, unless any version will do", async () => {
  const [mine, theirs] = await newFight();
  await mine.view();
  await theirs.send(ROLL);
  await assert.rejects(mine.send(ROLL), { name: "Problem", status: 409, code: "version_conflict" });
  assert.equal((await mine.send(ROLL, { expectedVersion: null })).version, 3);
});

test("a POST without a key is never repeated", async () => {
  let tries = 0;
  globalThis.fetch = () => Promise.reject(new TypeError(`try ${++tries}`));
  await assert.rejects(new Ransen({ url, token }).table("any").addSeat("Mika", "player"), {
    code: "unreachable",
  });
  assert.equal(tries, 1);
});

test("supplied dice are asked for roll by roll", async () => {
  const [fight] = await newFight({ dice: "supplied" });
  const receipt = await fight.send(
    { type: "StartFight" },
    { dice: ({ combatant }) => (combatant === "hero" ? [9, 8] : [1, 2]) },
  );
  assert.deepEqual(receipt.command.faces, [9, 8, 1, 2]);
});

test("a feed that is cut again and again gives each commit once, in order", async () => {
  const [fight, writer] = await newFight();
  globalThis.fetch = async (address, options) => {
    const response = await realFetch(address, options);
    if (!address.pathname.endsWith("/stream")) return response;
    let room = 1500;
    function transform(chunk, stream) {
      stream.enqueue(chunk.subarray(0, room));
      room -= chunk.length;
      if (room <= 0) stream.terminate();
    }
    return new Response(response.body.pipeThrough(new TransformStream({ transform })));
  };
  const [versions, states, stop] = [[], [], new AbortController()];
  const onCommit = ({ version }) => versions.push(version) === 6 && stop.abort();
  const followed = fight.follow({
    after: 1,
    onCommit,
    onState: (state) => states.push(state),
    signal: stop.signal,
  });
  for (let count = 0; count < 6; count++) await writer.send(ROLL);
  await followed;
  assert.deepEqual(versions, [2, 3, 4, 5, 6, 7]);
  assert.ok(states.includes("lost"));
});

test("an honest log verifies, across a change of seed", async () => {
  const commits = await closedLog();
  const dice = { verified: 9, unrevealed: 0, supplied: 0, redone: 0 };
  assert.deepEqual(await verify(commits, [commits[2]]), { fault: null, commits: 6, receipts: 1, dice });
  assert.deepEqual((await verify(commits.slice(0, 5))).dice, { ...dice, verified: 3, unrevealed: 6 });
});

test("each kind of forgery is named, with its commit", async () => {
  const commits = await closedLog();
  const roll = (changes) => forged(commits, 4, ({ rolls }) => Object.assign(rolls[0], changes));
  const faces = commits[3].rolls[0].faces.map((face) => (face % 6) + 1);
  const cases = [
    [commits.toSpliced(1, 1), [], "chain", 2],
    [commits.slice(0, 4), [commits[5]], "cut_short", 5],
    [forged(commits, 2, (shown) => Object.assign(shown, { at: "" })), [commits[4]], "receipt", 5],
    [roll({ faces }), [], "die", 4],
    [roll({ index: 3 }), [], "die_skipped", 4],
    [roll({ source: "supplied" }), [], "seed", 4],
    [roll({ source: "redo" }), [], "seed", 4],
    [forged(commits, 3, ({ events }) => Object.assign(events[0], { open: "00".repeat(32) })), [], "seed", 3],
  ];
  for (const [log, receipts, kind, version] of cases) {
    assert.deepEqual((await verify(log, receipts)).fault, { kind, version });
  }
});
