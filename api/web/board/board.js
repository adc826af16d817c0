// The board's frame, which fits, zooms and scrolls. What is drawn on it is its children.

import { html, useLayoutEffect, useRef, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { squares, UNIT } from "./geometry.js";
import { MARGIN_CELLS, useCursor, usePointer } from "./input.js";

/** @import { Cell, Markup } from "../types.js" */
/** @import { Handling } from "./input.js" */

const CELL_PX = { least: 20, fitted: 72 };
const ZOOM = { step: 1.3, least: 0.2, most: 5 };

/** @param {Handling & {describe?: (cell: Cell) => string, leastCellPx?: number, overlay?: Markup, children?: Markup}} props */
export function Board(props) {
  const { map, describe, focus, leastCellPx = CELL_PX.least, overlay, children } = props;
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [across, down] = [map.width + 2 * MARGIN_CELLS, map.height + 2 * MARGIN_CELLS];
  const [zoom, setZoom] = useState(1);
  const cellPx = Math.max(useFit(frame, across, down), leastCellPx) * zoom;
  const pointer = usePointer(props);
  const { cursor, onKeyDown, onBlur } = useCursor(props);
  useInSight(frame, cursor ?? focus, cellPx);
  const box = [-MARGIN_CELLS, -MARGIN_CELLS, across, down].map((cells) => cells * UNIT).join(" ");
  const zoomBy = (/** @type {number} */ by) => setZoom(Math.min(Math.max(zoom * by, ZOOM.least), ZOOM.most));
  const help = t("Board. Arrow keys move the cursor, and Enter picks.");
  return html`<div class="board" style=${{ "--shape": across / down }}>
    <div class="scroller" ref=${frame} tabindex="-1">
      <svg viewBox=${box} width=${Math.floor(across * cellPx)} height=${Math.floor(down * cellPx)}
        tabindex="0" role="application" aria-label=${help}
        ...${pointer} onKeyDown=${onKeyDown} onBlur=${onBlur}>
        ${children}
        ${cursor && html`<path class="cursor" d=${squares([cursor], 1)} />`}
      </svg>
    </div>
    ${overlay}
    <div class="zoom">
      <button type="button" data-repeats aria-label=${t("Zoom out")} onClick=${() => zoomBy(1 / ZOOM.step)}>−</button>
      <button type="button" data-repeats aria-label=${t("Zoom in")} onClick=${() => zoomBy(ZOOM.step)}>+</button>
    </div>
    <span class="unseen" aria-live="polite">${cursor && `${cursor} ${describe?.(cursor) ?? ""}`}</span>
  </div>`;
}

/**
 * The size of a cell at which the map fills its frame.
 * @param {{current: HTMLElement | null}} frame @param {number} across @param {number} down
 */
function useFit(frame, across, down) {
  const [[width, height], setRoom] = useState([0, 0]);
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (frame.current);
    const measure = () => setRoom([element.offsetWidth - 1, element.offsetHeight - 1]);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return Math.min(width / across, height / down, CELL_PX.fitted);
}

/** @param {{current: HTMLElement | null}} frame @param {Cell | undefined} cell @param {number} cellPx */
function useInSight(frame, cell, cellPx) {
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !cell) return;
    const [x, y] = cell.map((place) => (place + 0.5 + MARGIN_CELLS) * cellPx);
    const [left, top] = [x - element.clientWidth / 2, y - element.clientHeight / 2];
    const wide = Math.abs(left - element.scrollLeft) > element.clientWidth / 2 - cellPx;
    const tall = Math.abs(top - element.scrollTop) > element.clientHeight / 2 - cellPx;
    if (wide || tall) element.scrollTo(left, top);
  }, [String(cell), cellPx]);
}
