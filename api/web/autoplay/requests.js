// Asking the server to play, or what it would play.

import { newKey } from "../../clients/js/transport.js";

/** @import { Answer, Cell, Command, Scene, Side } from "../types.js" */
/** @typedef {Omit<Answer<"/v1/fights/{fight}/suggestion">, "commands"> & {commands: Command[]}} Turn */
/** @typedef {{target?: string, to?: Cell}} Instruction */
/** @typedef {{side?: Side, actors?: string[], target?: string, instructions?: Record<string, Instruction>}} Order */

/** It is refused if play has moved on from what is shown. @param {Scene} scene @param {Order} order */
export function play({ fight, view }, order) {
  const request = { json: order, key: newKey(), query: { expected_version: view.version } };
  return fight.transport.json("POST", `${fight.path}/autoplay`, request);
}

/** @param {Scene} scene @param {Order} order @param {AbortSignal} signal @returns {Promise<Turn[]>} */
export async function planOf({ fight }, order, signal) {
  const request = { json: order, repeatable: true, signal };
  return (await fight.transport.json("POST", `${fight.path}/autoplay/plan`, request)).turns;
}

/** @param {Scene} scene @param {string} actor @param {AbortSignal} signal @returns {Promise<Turn>} */
export function suggestionFor({ fight }, actor, signal) {
  return fight.transport.json("GET", `${fight.path}/suggestion`, { query: { actor }, signal });
}

/** Sends its commands, until the dice change things. @param {Scene} scene @param {Turn} turn */
export async function follow({ send, view }, { commands }) {
  let version = view.version;
  for (const command of commands) {
    const commit = await send(command, version);
    if (!commit || commit.events.some(({ type }) => type === "PromptOpened" || type === "FightEnded")) return;
    version = commit.version;
  }
}
