// Where newcomers stand: a starting cell for each side, which the GM can move on a small board.

import { Board } from "../board/board.js";
import { beside, cellAt, edgeKey } from "../board/geometry.js";
import { Floor, Walls } from "../board/terrain.js";
import { Tokens } from "../board/tokens.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";

/** @import { Cell, Combatant, GridMap, Point, Sheet, Side } from "../types.js" */
/** @typedef {Partial<Record<Side, Cell>>} Starts */

/** How far across the open floor each side starts. @type {Record<Side, number>} */
const SHARES = { friendly: 0.2, neutral: 0.5, hostile: 0.8 };
const ROOMY_CELLS = 24;
/** @type {WeakMap<GridMap, Record<Side, Cell>>} */
const startsByMap = new WeakMap();

/** Friends start on the left of the open floor, and foes on the right. @param {GridMap} map */
export function startingCells(map) {
  const known = startsByMap.get(map);
  if (known) return known;
  const floor = mainFloor(map);
  const [columns, rows] = [0, 1].map((axis) => floor.map((cell) => cell[axis]).sort((a, b) => a - b));
  /** @param {number} share */
  const start = (share) =>
    nearest(floor, [columns[Math.floor(floor.length * share)], rows[floor.length >> 1]]);
  const starts = {
    friendly: start(SHARES.friendly),
    neutral: start(SHARES.neutral),
    hostile: start(SHARES.hostile),
  };
  startsByMap.set(map, starts);
  return starts;
}

/** @param {Cell[]} cells @param {Cell} to */
export function nearest(cells, [x, y]) {
  const away = (/** @type {Cell} */ cell) => (cell[0] - x) ** 2 + (cell[1] - y) ** 2;
  return cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
}

/**
 * The roomy space that is nearest to the middle of the map, or else the largest. Shut doors count as walls,
 * since newcomers are placed without passing through them.
 * @param {GridMap} map
 */
function mainFloor(map) {
  const spaces = spacesOf(map).sort((a, b) => b.length - a.length);
  const roomy = spaces.filter((space) => space.length >= ROOMY_CELLS);
  if (roomy.length === 0) return spaces[0];
  const middle = nearest(roomy.flat(), [map.width >> 1, map.height >> 1]);
  return roomy.find((space) => space.includes(middle)) ?? spaces[0];
}

/** The map's cells, in groups that walls part from each other. @param {GridMap} map */
function spacesOf({ width, height, walls = [], doors = [] }) {
  const shut = doors
    .filter(({ state }) => state !== "open" && state !== "broken")
    .map(({ between }) => between);
  const barriers = new Set([...walls, ...shut].map(edgeKey));
  const seen = new Uint8Array(width * height);
  const isNew = (/** @type {Cell} */ [x, y]) =>
    x >= 0 && y >= 0 && x < width && y < height && !seen[y * width + x];
  const spaces = [];
  for (let first = seen.indexOf(0); first >= 0; first = seen.indexOf(0, first)) {
    /** @type {Cell[]} */
    const space = [[first % width, Math.floor(first / width)]];
    seen[first] = 1;
    for (const cell of space) {
      for (const next of beside(cell)) {
        if (!isNew(next) || barriers.has(edgeKey([cell, next]))) continue;
        seen[next[1] * width + next[0]] = 1;
        space.push(next);
      }
    }
    spaces.push(space);
  }
  return spaces;
}

/** Enough of a combatant to draw. @param {Partial<Sheet> & {id: string}} sheet */
function standIn(sheet) {
  return {
    state: "active",
    ...sheet,
    name: sheet.name || sheet.id,
    id: `new:${sheet.id}`,
    conditions: [],
    hp: null,
  };
}

/**
 * `pieces` have cells of their own. The others gather round the start of their side.
 * @param {{map: GridMap, present: Combatant[], pieces?: Sheet[], sides: Side[], starts: Record<Side, Cell>,
 *   onChange: (moved: Starts) => void}} props
 */
export function Placement({ map, present, pieces = [], sides, starts, onChange }) {
  const shown = /** @type {Side[]} */ (Object.keys(SHARES)).filter((side) => sides.includes(side));
  const [chosen, choose] = useState(/** @type {Side | null} */ (null));
  const side = shown.find((each) => each === chosen) ?? shown[0];
  /** @param {Point} point */
  function onPick(point) {
    const [x, y] = cellAt(point);
    if (side && x >= 0 && y >= 0 && x < map.width && y < map.height) onChange({ [side]: [x, y] });
  }
  const markers = shown.map((each) => standIn({ id: each, name: "+", side: each, position: starts[each] }));
  return html`<div class="picker placement">
    <div class="row">
      ${side && html`<span class="muted">${t("Pick where they start:")}</span>`}
      ${shown.map(
        (each) => html`<button type="button" class="small" aria-pressed=${each === side}
        onClick=${() => choose(each)}>${label(each)} (${starts[each].join(", ")})</button>`,
      )}
    </div>
    <${Board} map=${map} focus=${side && starts[side]} onPick=${onPick} leastCellPx=${4}>
      <${Floor} map=${map} />
      <${Walls} map=${map} />
      <${Tokens} combatants=${[...present, ...pieces.map(standIn), ...markers]} acting=${[`new:${side}`]} selected=${null} />
    <//>
  </div>`;
}
