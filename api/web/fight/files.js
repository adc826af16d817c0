// Files that are dropped on a fight's screen.

import { occupants } from "../acting/planning.js";
import { cellAt, UNIT } from "../board/geometry.js";
import { importFiles } from "../imports/dialog.js";
import { useDroppedFiles } from "../imports/dropping.js";

/** @import { Scene } from "../types.js" */

/** @param {Scene} scene */
export function useFilesOnBoard(scene) {
  const { session, head, rules } = scene;
  /** @param {File[]} files @param {DragEvent} event */
  function take(files, event) {
    const cell = cellUnder(event, scene);
    const token = cell && occupants(scene, cell).at(0);
    scene.setAt(null);
    // A closed fight takes nothing, so the files make a new one.
    const into = head.status === "closed" ? {} : { scene, cell, token };
    return importFiles({ session, ruleset: rules.id, files, ...into });
  }
  useDroppedFiles(session.me.role === "spectator" ? null : take);
}

/** @param {DragEvent} event @param {Scene} scene */
function cellUnder({ target, clientX, clientY }, { head: { map } }) {
  const floor = /** @type {Element} */ (target).closest(".board")?.querySelector(".floor");
  if (!(floor instanceof SVGGraphicsElement)) return undefined;
  const point = new DOMPoint(clientX, clientY).matrixTransform(floor.getScreenCTM()?.inverse());
  const [x, y] = cellAt([point.x / UNIT, point.y / UNIT]);
  return x >= 0 && y >= 0 && x < map.width && y < map.height ? cellAt([x, y]) : undefined;
}
