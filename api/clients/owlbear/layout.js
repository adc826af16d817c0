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

  /** @param {Cell} cell */
  centre([x, y]) {
    return this.corner([x + 0.5, y + 0.5]);
  }

  /** @param {Vector2} position @returns {Cell} */
  cellAt({ x, y }) {
    return [Math.floor((x - this.origin.x) / this.cellPx), Math.floor((y - this.origin.y) / this.cellPx)];
  }
}

/** @param {Cell} a @param {Cell} b */
export function sameCell(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}
