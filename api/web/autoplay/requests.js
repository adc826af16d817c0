// Asking the server to play, or what it would play.

import { newKey } from "../../clients/js/transport.js";
import { causeOf } from "./pacing.js";

/** @import { Answer, Cell, Command, Fight, Scene } from "../types.js" */
/** @typedef {Omit<Answer<"/v1/fights/{fight}/suggestion">, "commands"> & {commands: Command[]}} Turn */
/** @typedef {{target?: string, to?: Cell}} Instruction */
/** @typedef {{actors: string[], instructions?: Record<string, Instruction>}} Order */

/** For each fight, the order that stopped to ask a person. @type {WeakMap<Fight, Order>} */
const interrupted = new WeakMap();

/** It is refused if play has moved on from what is shown. @param {Scene} scene @param {Order} order */
export async function play({ fight, view }, order) {
  const request = { json: order, key: newKey(), query: { expected_version: view.version } };
  interrupted.delete(fight);
  const { stopped } = await fight.transport.json("POST", `${fight.path}/autoplay`, request);
  if (stopped === "prompt") interrupted.set(fight, order);
}

/**
 * Plays the rest of an interrupted order, if the present moment is the answer to its prompt.
 * After anything else, such as Undo, the order is dropped. @param {Scene} scene
 */
export async function goOn(scene) {
  const { fight, view } = scene;
  const order = interrupted.get(fight);
  if (!order || view.prompt || view.version !== fight.version) return;
  interrupted.delete(fight);
  const standing = new Set(view.combatants.filter(({ state }) => state === "active").map(({ id }) => id));
  const actors = order.actors.filter((id) => standing.has(id));
  const answered = causeOf(view)?.events.some(({ type }) => type === "PromptClosed");
  if (!answered || !view.turn.actors.some((id) => actors.includes(id))) return;
  const told = Object.entries(order.instructions ?? {}).flatMap(([id, { target, to }]) =>
    standing.has(id) ? [[id, { to, target: target && standing.has(target) ? target : undefined }]] : [],
  );
  await play(scene, { actors, instructions: Object.fromEntries(told) });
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
