// What the server says can be done, and what it says would happen, drawn on the board.

import { html, useMemo } from "../vendor/libraries.js";
import { percent } from "../words/language.js";
import { cellsOf, centre, middleOf, over, rim, segments, squares, through } from "./geometry.js";

/** @import { Cell, Combatant, Forecast, GridMap, Offer } from "../types.js" */

const TIERS = 3;

/** @param {number} place */
export function tierOf(place) {
  return `tier-${Math.min(place, TIERS - 1)}`;
}

/**
 * The direction in which a move to this cell leaves the map, or null if the mover stays on it.
 * @param {GridMap} map @param {Cell} cell @param {Combatant} [mover] @returns {Cell | null}
 */
export function wayOut({ width, height }, [x, y], mover) {
  const size = Number(mover?.size ?? 1);
  const across = x < 0 ? -1 : Number(x + size > width);
  const down = y < 0 ? -1 : Number(y + size > height);
  return across || down ? [across, down] : null;
}

/**
 * An arrow for each cell that leaves the map. Off the map it stands clear of the row and column numbers.
 * @param {{cells: Cell[], map: GridMap, mover?: Combatant}} props
 */
function Exits({ cells, map, mover }) {
  return cells.map((cell) => {
    const [across, down] = wayOut(map, cell, mover) ?? [0, 0];
    const degrees = (Math.atan2(down, across) * 180) / Math.PI;
    return html`<path class="exit" transform=${`translate(${centre(cell)}) rotate(${degrees})`} d="M1-7l5 7l-5 7" />`;
  });
}

/**
 * Each pace has its own kind of line around all that it reaches. Tokens make no holes in the line.
 * @param {{offers: Offer[], combatants: Combatant[], map: GridMap, mover?: Combatant}} props
 */
export function Reach({ offers, combatants, map, mover }) {
  return useMemo(() => {
    /** @type {Map<string, Cell>} */
    const reached = new Map();
    const taken = new Set(combatants.flatMap(cellsOf).map(String));
    const leaving = (/** @type {Cell} */ cell) => wayOut(map, cell, mover) !== null;
    const exits = offers.flatMap(({ cells, choose }) => (choose === "to" ? cells.filter(leaving) : []));
    const distinctExits = [...new Map(exits.map((cell) => [String(cell), cell])).values()];
    const tiers = offers.map(({ cells, choose }, place) => {
      const added = cells.filter((cell) => !reached.has(String(cell)) && !(choose === "to" && leaving(cell)));
      for (const cell of added) reached.set(String(cell), cell);
      const edges = rim([...reached.values()]).filter(([, beyond]) => !taken.has(String(beyond)));
      return html`<g class=${`reach ${choose === "to" ? tierOf(place) : "aim"}`}>
        <path d=${squares(added)} />
        ${added.length > 0 && html`<path class="rim" d=${segments(edges)} />`}
      </g>`;
    });
    return html`${tiers.toReversed()}<${Exits} cells=${distinctExits} map=${map} mover=${mover} />`;
  }, [offers]);
}

/** @param {{targets: Combatant[]}} props */
export function Sights({ targets }) {
  return targets.map(
    (target) => html`<path class="sight" transform=${over(target)}
    d="M0-24v7M0 24v-7M-24 0h7M24 0h-7M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0" />`,
  );
}

/** Under the tokens. @param {{forecast: Forecast, from?: Cell}} props */
export function Course({ forecast: { path, line, cells }, from }) {
  const start = from ? [from] : [];
  return html`<path class="template" d=${squares(cells)} />
    <path class="template rim" d=${segments(rim(cells))} />
    ${
      line.length > 0 &&
      html`<path class="passed" d=${squares(line, 3)} />
      <path class="shot" d=${through([...start, line[line.length - 1]])} />`
    }
    ${path.length > 0 && html`<path class="walk" d=${through([...start, ...path])} />`}`;
}

/**
 * Over the tokens: the chance that each is hit.
 * @param {{forecast: Forecast, combatants: Combatant[]}} props
 */
export function Chances({ forecast, combatants }) {
  return combatants.map(({ id, position, size }) => {
    const affected = forecast.targets.find(({ combatant }) => combatant === id);
    if (!affected) return null;
    return html`<g class="chance" transform=${`translate(${middleOf({ position, size })})`}>
      <rect x="-20" y="-33" width="40" height="15" rx="7" />
      <text y="-25.5">${affected.odds ? percent(affected.chance * affected.odds.hit) : "?"}</text>
    </g>`;
  });
}

/** @param {{cell: Cell, size?: number}} props */
export function Destination({ cell, size }) {
  return html`<circle class="destination" r="14" transform=${over({ position: cell, size })} />`;
}
