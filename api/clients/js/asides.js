// Asides are commits that leave the game as it was: free rolls, new disputes and seed rotations.

import { Problem } from "./transport.js";

/** @import { Fight } from "./fight.js" */
/** @import { Command, Commit, RollRequest, SendOptions } from "./types.js" */

const ASIDE_EVENTS = ["DiceRolled", "DiceRolledInSecret", "DisputeRaised", "SeedsRevealed", "SeedsCommitted"];

/** A commit of which the reader sees nothing counts as one too. @param {Commit} commit */
export function isAside({ events }) {
  return events.every(({ type }) => ASIDE_EVENTS.includes(type));
}

/**
 * Like `fight.send`, but a version conflict that only asides caused is not an error: the command is sent
 * again on the new version, with the faces that were already supplied.
 * @param {Fight} fight @param {Command} command @param {Omit<SendOptions, "key">} [options]
 */
export async function sendPastAsides(fight, command, { expectedVersion = fight.version, dice, signal } = {}) {
  const faces = [...(command.faces ?? [])];
  /** @param {RollRequest} roll */
  async function keepFaces(roll) {
    const rolled = (await dice?.(roll)) ?? [];
    faces.push(...rolled);
    return rolled;
  }
  for (;;) {
    try {
      const withFaces = faces.length > 0 ? { ...command, faces: [...faces] } : command;
      return await fight.send(withFaces, { expectedVersion, dice: dice && keepFaces, signal });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "version_conflict") || !expectedVersion) throw error;
      const known = expectedVersion;
      for await (const commit of fight.commits({ after: known })) {
        if (!isAside(commit)) throw error;
        expectedVersion = commit.version;
      }
      if (expectedVersion === known) throw error;
    }
  }
}
