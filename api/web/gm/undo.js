// Undo: a rewind to just before the last thing that changed the game.

import { t } from "../words/language.js";

/** @import { Command, Scene } from "../types.js" */

// A rewind would leave what these did as it is.
const BESIDE_THE_GAME = [
  "RaiseDispute",
  "SettleDispute",
  "RollDice",
  "RotateSeed",
  "AssignSeat",
  "LoadContent",
];

/** Undone again, it goes further back. @param {Scene} scene */
export async function undo({ fight, head, send }) {
  let version = head.version;
  while (version > 1) {
    const { value: commit } = await fight.commits({ after: version - 1, limit: 1 }).next();
    const command = /** @type {Command} */ (commit.command.correction ?? commit.command);
    if (command.type === "Rewind") {
      version = Number(command.to_version);
    } else if (BESIDE_THE_GAME.includes(command.type)) {
      version--;
    } else {
      const reason = t("Undo #{version}", { version });
      return send({ type: "Rewind", to_version: version - 1, reason }, head.version);
    }
  }
  throw new Error(t("There is nothing left to undo."));
}
