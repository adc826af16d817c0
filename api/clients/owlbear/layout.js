// How the fight's cells lie on the scene.

/** @import { Cell } from "../js/types.js" */
/** @import { Vector2 } from "./vendor/libraries.js" */

export class Layout {
  /** @param {Vector2} origin The top left corner of cell [0, 0]. @param {number} cellPx */
  constructor(origin, cellPx) {
    this.origin = origin;
    this.cellPx = cellPx;
  }

  /** @param {Cell} cell Its top left corner. @returns {Vector2} */
  corner([x, y]) {
    return { x: this.origin.x + x * this.cellPx, y: this.origin.y + y * this.cellPx };
  }

  /** The centre of a square of `size` cells a side. @param {Cell} cell Its top left cell. */
  centre([x, y], size = 1) {
    return this.corner([x + size / 2, y + size / 2]);
  }

  /** The top left cell of a square with its centre there. @param {Vector2} position @returns {Cell} */
  cellAt({ x, y }, size = 1) {
    const cells = (/** @type {number} */ px) => Math.floor(px / this.cellPx - (size - 1) / 2);
    return [cells(x - this.origin.x), cells(y - this.origin.y)];
  }
}

/** @param {Cell} a @param {Cell} b */
export function sameCell(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}
