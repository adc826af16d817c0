// The pointer and the keyboard's cursor on the board.

import { useRef, useState } from "../vendor/libraries.js";
import { cellAt, sameCell } from "./geometry.js";

/** @import { Cell, GridMap, Point } from "../types.js" */
/** @typedef {PointerEvent & {currentTarget: SVGElement}} OnBoard */

/**
 * @typedef {object} Handling
 * @property {GridMap} map
 * @property {Cell} [focus] A cell to keep in sight, where the cursor starts.
 * @property {(point: Point) => void} onPick A click, or Enter on the cursor.
 * @property {(cell: Cell | null) => void} [onHover]
 * @property {(point: Point) => boolean} [grabs] Whether a drag can begin there.
 * @property {(from: Point, to: Point, dropped: boolean) => void} [onDrag]
 * @property {(from: Cell, to: Cell) => void} [onCross] Shift and an arrow key.
 */

// Room for the cells just off the map, where one flees to.
export const MARGIN_CELLS = 0.7;
const DRAG_CELLS = 0.4;
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {OnBoard} event @param {GridMap} map @returns {Point} */
function pointOf({ currentTarget, clientX, clientY }, map) {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  const cellPx = width / (map.width + 2 * MARGIN_CELLS);
  return [(clientX - left) / cellPx - MARGIN_CELLS, (clientY - top) / cellPx - MARGIN_CELLS];
}

/** @param {Handling} handling */
export function usePointer({ map, onPick, onHover, grabs, onDrag }) {
  const press = useRef(/** @type {{from: Point, grabbed: boolean, moved: boolean} | null} */ (null));
  const hovered = useRef(/** @type {Cell | null} */ (null));
  /** @param {Cell | null} cell */
  function hover(cell) {
    if (!sameCell(cell, hovered.current)) onHover?.(cell);
    hovered.current = cell;
  }
  return {
    onPointerDown(/** @type {OnBoard} */ event) {
      if (event.button !== 0) return;
      const from = pointOf(event, map);
      press.current = { from, grabbed: grabs?.(from) ?? false, moved: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(/** @type {OnBoard} */ event) {
      const [held, to] = [press.current, pointOf(event, map)];
      if (!held) return hover(cellAt(to));
      held.moved ||= Math.hypot(to[0] - held.from[0], to[1] - held.from[1]) > DRAG_CELLS;
      if (held.moved && held.grabbed) onDrag?.(held.from, to, false);
    },
    onPointerUp(/** @type {OnBoard} */ event) {
      const held = press.current;
      press.current = null;
      if (held && !held.moved) onPick(held.from);
      else if (held?.grabbed) onDrag?.(held.from, pointOf(event, map), true);
    },
    // A finger that has taken hold of something must not scroll the board. In lower case, Preact
    // listens for it even where the browser reports no touch screen.
    ontouchmove: (/** @type {TouchEvent} */ event) => press.current?.grabbed && event.preventDefault(),
    onPointerCancel() {
      press.current = null;
    },
    onPointerLeave: () => hover(null),
  };
}

/** @param {Handling} handling */
export function useCursor({ map, focus, onPick, onHover, onCross }) {
  const [cursor, setCursor] = useState(/** @type {Cell | null} */ (null));
  /** @param {Cell} step @param {boolean} shifted */
  function move([right, down], shifted) {
    const [x, y] = cursor ?? focus ?? [0, 0];
    /** @type {Cell} */
    const to = [Math.min(Math.max(x + right, -1), map.width), Math.min(Math.max(y + down, -1), map.height)];
    if (shifted && onCross) return onCross([x, y], to);
    setCursor(to);
    onHover?.(to);
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "Escape") setCursor(null);
    if (event.key in ARROWS) move(ARROWS[event.key], event.shiftKey);
    else if (cursor && ["Enter", " "].includes(event.key)) onPick([cursor[0] + 0.5, cursor[1] + 0.5]);
    else return;
    event.preventDefault();
  }
  return { cursor, onKeyDown, onBlur: () => setCursor(null) };
}
