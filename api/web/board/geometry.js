// Cells and edges as SVG paths. A point is in cells, and may be a fraction.

/** @import { Cell, Edge, Point } from "../types.js" */
/** @typedef {{position: Cell, size?: number}} Body A square of `size` cells a side, from its top left cell. */

export const UNIT = 40;

/** @param {Cell | null | undefined} a @param {Cell | null | undefined} b */
export function sameCell(a, b) {
  return !!a && !!b && a[0] === b[0] && a[1] === b[1];
}

/** @param {Point} point @returns {Cell} */
export function cellAt([x, y]) {
  return [Math.floor(x), Math.floor(y)];
}

/** @param {Cell} cell */
export function centre([x, y]) {
  return [(x + 0.5) * UNIT, (y + 0.5) * UNIT];
}

/** @param {Body} body @returns {Cell[]} */
export function cellsOf({ position: [x, y], size = 1 }) {
  return Array.from({ length: size * size }, (_, n) => [x + (n % size), y + Math.floor(n / size)]);
}

/** @param {Body} body @param {Cell} cell */
export function covers({ position: [left, top], size = 1 }, [x, y]) {
  return x >= left && y >= top && x < left + size && y < top + size;
}

/** The centre of a body, in the board's units. @param {Body} body */
export function middleOf({ position: [x, y], size = 1 }) {
  return [(x + size / 2) * UNIT, (y + size / 2) * UNIT];
}

/** The transform that puts a figure drawn for one cell over a body. @param {Body} body */
export function over(body) {
  return `translate(${middleOf(body)}) scale(${body.size ?? 1})`;
}

/** @param {Cell[]} cells */
export function squares(cells, inset = 0) {
  const side = UNIT - 2 * inset;
  return cells.map(([x, y]) => `M${x * UNIT + inset} ${y * UNIT + inset}h${side}v${side}h${-side}z`).join("");
}

/** @param {Cell[]} cells */
export function through(cells) {
  return `M${cells.map((cell) => centre(cell)).join("L")}`;
}

/** @param {Edge[]} edges */
export function segments(edges) {
  const segment = (/** @type {Edge} */ [[ax, ay], [bx, by]]) =>
    `M${Math.max(ax, bx) * UNIT} ${Math.max(ay, by) * UNIT}${ax === bx ? "h" : "v"}${UNIT}`;
  return edges.map(segment).join("");
}

/** The same for an edge whichever way round it is given. @param {Edge} edge */
export function edgeKey(edge) {
  return edge.map(String).sort().join(" ");
}

/** @param {Cell} cell @returns {Cell[]} */
export function beside([x, y]) {
  return [
    [x - 1, y],
    [x + 1, y],
    [x, y - 1],
    [x, y + 1],
  ];
}

/** The edges around some cells. @param {Cell[]} cells @returns {Edge[]} */
export function rim(cells) {
  const inside = new Set(cells.map(String));
  return cells.flatMap((cell) =>
    beside(cell)
      .filter((other) => !inside.has(String(other)))
      .map((other) => /** @type {Edge} */ ([cell, other])),
  );
}

/** @param {Point} point @returns {Edge} */
export function nearestEdge(point) {
  const cell = cellAt(point);
  const [right, down] = [point[0] - cell[0], point[1] - cell[1]];
  const gaps = [right, 1 - right, down, 1 - down];
  return [cell, beside(cell)[gaps.indexOf(Math.min(...gaps))]];
}

/**
 * The straight run of edges along the grid line nearest to a stroke.
 * @param {Point} from @param {Point} to @returns {Edge[]}
 */
export function edgesAlong(from, to) {
  const along = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]) ? 0 : 1;
  const line = Math.round(from[1 - along]);
  const [first, last] = [Math.round(from[along]), Math.round(to[along])].sort((a, b) => a - b);
  /** @param {number} step @param {number} across @returns {Cell} */
  const cell = (step, across) => (along === 0 ? [step, across] : [across, step]);
  return Array.from({ length: last - first }, (_, n) => [cell(first + n, line - 1), cell(first + n, line)]);
}
