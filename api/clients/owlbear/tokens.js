// The scene's tokens and their links to combatants. All of this is shared with every player.

import { retrying } from "./host.js";
import { sameCell } from "./layout.js";
import { OBR } from "./vendor/libraries.js";

/** @import { Cell, Combatant } from "../js/types.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Item, Vector2 } from "./vendor/libraries.js" */

/**
 * `placed` is where the extension last put the token, so a token anywhere else has been dragged.
 * `veiled` is set while the extension keeps it invisible.
 * @typedef {{combatant: string, placed: Vector2, veiled?: boolean, size?: number}} Link
 */

const LINK = "ransen/link";

/** @param {(item: Item) => boolean} wanted @param {(items: Item[]) => void} update */
function updateItems(wanted, update) {
  return retrying(() => OBR.scene.items.updateItems(wanted, update));
}

/** @param {Item} item */
export function linkOf(item) {
  return /** @type {Link | undefined} */ (item.metadata[LINK]);
}

/**
 * Tokens that this user has just dragged to another cell. Each user sends their own drags with their own
 * token, so that none is made with the GM's rights.
 * @param {Item[]} before @param {Item[]} now @param {Layout} layout
 * @returns {{combatant: string, cell: Cell}[]}
 */
export function drags(before, now, layout) {
  const positions = new Map(before.map((item) => [item.id, item.position]));
  return now.flatMap((item) => {
    const link = linkOf(item);
    const was = positions.get(item.id);
    if (!link || !was || item.lastModifiedUserId !== OBR.player.id) return [];
    const cell = layout.cellAt(item.position, link.size);
    const stayed = [was, link.placed].some((position) => sameCell(cell, layout.cellAt(position, link.size)));
    return stayed ? [] : [{ combatant: link.combatant, cell }];
  });
}

/**
 * Puts the tokens of these combatants where the fight has them.
 * @param {Combatant[]} combatants @param {Layout} layout
 */
export function placeTokens(combatants, layout) {
  const byId = new Map(combatants.map((combatant) => [combatant.id, combatant]));
  return updateItems(
    (item) => linkOf(item) !== undefined,
    (items) => {
      for (const item of items) {
        const link = /** @type {Link} */ (linkOf(item));
        const combatant = byId.get(link.combatant);
        if (combatant) place(item, link, combatant, layout);
      }
    },
  );
}

/** @param {Item} item @param {Link} link @param {Combatant} combatant @param {Layout} layout */
function place(item, link, combatant, layout) {
  const veiled = combatant.hidden || combatant.state === "fled";
  if (veiled !== Boolean(link.veiled)) {
    link.veiled = veiled;
    item.visible = !veiled;
  }
  // Owlbear sends players the position of invisible tokens too, so a hidden combatant's token is not moved.
  if (combatant.hidden) return;
  if ((link.size ?? 1) !== combatant.size) link.size = combatant.size;
  const centre = layout.centre(combatant.position, combatant.size);
  if ([item.position, link.placed].some(({ x, y }) => x !== centre.x || y !== centre.y)) {
    item.position = centre;
    link.placed = { ...centre };
  }
}

/** Each combatant's other tokens lose their link. @param {Map<string, string>} chosen By item id. */
export function linkTokens(chosen) {
  const combatants = new Set(chosen.values());
  return updateItems(
    (item) => chosen.has(item.id) || combatants.has(linkOf(item)?.combatant ?? ""),
    (items) => {
      for (const item of items) {
        const combatant = chosen.get(item.id);
        if (combatant === undefined) delete item.metadata[LINK];
        else item.metadata[LINK] = { combatant, placed: { ...item.position } };
      }
    },
  );
}

/**
 * Pairs each combatant that has no token with a free one of its name.
 * @param {Item[]} items @param {Combatant[]} combatants @returns {Map<string, string>}
 */
export function pairedByName(items, combatants) {
  const known = new Set(combatants.map(({ id }) => id));
  const linked = new Set(items.map((item) => linkOf(item)?.combatant));
  const free = items.filter(
    (item) => item.layer === "CHARACTER" && !known.has(linkOf(item)?.combatant ?? ""),
  );
  const chosen = new Map();
  for (const { id, name, hidden } of combatants) {
    if (hidden || linked.has(id)) continue;
    const token = free.find((item) => !chosen.has(item.id) && folded(item.name) === folded(name));
    if (token) chosen.set(token.id, id);
  }
  return chosen;
}

/** @param {string} name */
function folded(name) {
  return name.normalize("NFKC").trim().toLowerCase();
}
