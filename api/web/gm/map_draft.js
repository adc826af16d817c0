// The GM's unsaved changes to a map. They are kept as edits, and not as a copy of the map, so that what
// happens in the fight meanwhile, such as a door being opened, survives the save.

import { edgeKey } from "../board/geometry.js";
import { recall, remember } from "../storage.js";
import { useState } from "../vendor/libraries.js";

/** @import { Cell, Door, Edge, GridMap } from "../types.js" */
/** @typedef {"wall" | "door" | "locked" | "erase"} Tool */

/**
 * @typedef {object} MapDraft
 * @property {Partial<GridMap>} replaced Fields that replace the map's own: its size, its picture, or all.
 * @property {Record<string, {edge: Edge, tool: Tool}>} edges What was last drawn on each edge.
 */

/** @type {MapDraft} */
export const NO_CHANGES = { replaced: {}, edges: {} };
const thisTab = () => sessionStorage;

/**
 * The draft outlasts a look at the past, a visit to the table's screen, and a reload.
 * @param {string} fightId @returns {[MapDraft, (draft: MapDraft) => void]}
 */
export function useMapDraft(fightId) {
  const name = `map-draft:${fightId}`;
  const [draft, setDraft] = useState(() => recall(name, NO_CHANGES, thisTab));
  /** @param {MapDraft} changed */
  function keep(changed) {
    remember(name, changed, thisTab);
    setDraft(changed);
  }
  return [draft, keep];
}

/** @param {MapDraft} draft */
export function hasChanges({ replaced, edges }) {
  return Object.keys(replaced).length + Object.keys(edges).length > 0;
}

/** @param {MapDraft} draft @param {Tool} tool @param {Edge[]} stroke @returns {MapDraft} */
export function withStroke(draft, tool, stroke) {
  const drawn = Object.fromEntries(stroke.map((edge) => [edgeKey(edge), { edge, tool }]));
  return { ...draft, edges: { ...draft.edges, ...drawn } };
}

/** @param {GridMap} current @param {MapDraft} draft @returns {GridMap} */
export function edited(current, { replaced, edges }) {
  const map = { ...current, ...replaced };
  const untouched = (/** @type {Edge} */ edge) => onMap(map, edge) && !(edgeKey(edge) in edges);
  const walls = map.walls?.filter(untouched) ?? [];
  const doors = map.doors?.filter(({ between }) => untouched(between)) ?? [];
  for (const { edge, tool } of Object.values(edges)) {
    if (!onMap(map, edge) || tool === "erase") continue;
    if (tool === "wall") walls.push(edge);
    else doors.push({ id: unusedId(doors), between: edge, state: tool === "locked" ? "locked" : "closed" });
  }
  return { ...map, walls, doors };
}

/** @param {GridMap} map @param {Edge} edge */
function onMap({ width, height }, [a, b]) {
  const holds = (/** @type {Cell} */ [x, y]) => x >= 0 && y >= 0 && x < width && y < height;
  return (a[0] !== b[0] || a[1] !== b[1]) && (holds(a) || holds(b));
}

/** @param {Door[]} doors */
function unusedId(doors) {
  const used = new Set(doors.map(({ id }) => id));
  let number = 1;
  while (used.has(`door-${number}`)) number++;
  return `door-${number}`;
}
