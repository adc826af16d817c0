// Fields of a command that are picked on a board: a position, targets or a centre, and a melee area.

import { occupants } from "../acting/planning.js";
import { Board } from "../board/board.js";
import { cellAt, sameCell } from "../board/geometry.js";
import { Destination, Sights } from "../board/marks.js";
import { Floor, MeleeAreas, Walls } from "../board/terrain.js";
import { Tokens } from "../board/tokens.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";

/** @import { Cell, Fields, Markup, MeleeArea, Point, Scene } from "../types.js" */
/** @import { Handling } from "../board/input.js" */
/** @template T @typedef {{scene: Scene, value: T, onChange: (value: T) => void}} Picking */

/** @param {Picking<{actor?: string, action?: Fields, targets?: string[], at?: Cell}>} props */
export function AimPicker({ scene, value, onChange }) {
  const { targets = [], at, actor } = value;
  const [chosen, choose] = useState(/** @type {boolean | null} */ (null));
  const centred = chosen ?? (at !== undefined || (targets.length === 0 && !!value.action?.radius_m));
  /** @param {boolean} onCentre */
  function switchTo(onCentre) {
    choose(onCentre);
    if (onCentre !== centred) onChange({ ...value, targets: undefined, at: undefined });
  }
  /** @param {Cell} cell */
  function pick(cell) {
    if (centred) return onChange({ ...value, at: sameCell(cell, at) ? undefined : cell });
    const id = occupants(scene, cell).at(0)?.id;
    if (!id) return;
    const others = targets.filter((each) => each !== id);
    onChange({ ...value, targets: targets.includes(id) ? others : [...targets, id] });
  }
  const picked = at ? `(${at.join(", ")})` : targets.map(scene.nameOf).join(t(", "));
  return html`<div class="row">
      ${option(label("targets"), !centred, () => switchTo(false))}
      ${option(t("Centre of an area"), centred, () => switchTo(true))}
      <span class="muted" aria-live="polite">${picked || t("Pick on the board.")}</span>
    </div>
    <${Plot} scene=${scene} selected=${actor} onCell=${pick}>
      <${Sights} targets=${scene.view.combatants.filter(({ id }) => targets.includes(id))} />
      ${at && html`<${Destination} cell=${at} />`}
    <//>`;
}

/** @param {Picking<{position?: Cell}> & {selected?: string}} props */
export function PositionPicker({ scene, value, onChange, selected }) {
  const { position } = value;
  return html`<p class="muted" aria-live="polite">
      ${t("Pick on the board.")} ${position && `(${position.join(", ")})`}
    </p>
    <${Plot} scene=${scene} selected=${selected}
      onCell=${(/** @type {Cell} */ cell) => onChange({ ...value, position: cell })}>
      ${position && html`<${Destination} cell=${position} size=${scene.view.combatants.find(({ id }) => id === selected)?.size} />`}
    <//>`;
}

/** @param {Picking<{area?: string, cells: Cell[]}>} props */
export function AreaPicker({ scene, value, onChange }) {
  const { melee_areas: areas = [] } = scene.view;
  const others = areas.filter(({ id }) => id !== value.area);
  /** @param {string | undefined} area @param {Cell[]} from */
  const begin = (area, from) => () => onChange({ ...value, area, cells: from });
  return html`<div class="row">
      ${option(t("New area"), !value.area, begin(undefined, []))}
      ${areas.map(({ id, cells }, n) =>
        option(t("Area {number}", { number: n + 1 }), id === value.area, begin(id, cells)),
      )}
      ${value.area && option(t("Dissolve it"), value.cells.length === 0, begin(value.area, []))}
    </div>
    <${CellsPicker} scene=${scene} value=${value} onChange=${onChange} others=${others} />`;
}

/**
 * Paints a set of cells.
 * @param {{scene: Scene, value: {cells: Cell[]}, onChange: (value: object) => void, others?: MeleeArea[]}} props
 */
export function CellsPicker({ scene, value, onChange, others = [] }) {
  const { map } = scene.view;
  const [stroke, setStroke] = useState(/** @type {Cell[] | null} */ (null));
  const drawn = { id: "", cells: stroke ?? value.cells, grows_at: 0 };
  /** Cells are taken out if the first was in, and otherwise put in. @param {Cell} from @param {Cell} to */
  function painted(from, to) {
    const block = rectangle(from, to).filter(([x, y]) => x >= 0 && y >= 0 && x < map.width && y < map.height);
    const covered = new Set(block.map(String));
    const kept = value.cells.filter((cell) => !covered.has(String(cell)));
    return value.cells.some((cell) => sameCell(cell, from)) ? kept : [...kept, ...block];
  }
  /** @param {Point} from @param {Point} to @param {boolean} dropped */
  function onDrag(from, to, dropped) {
    const result = painted(cellAt(from), cellAt(to));
    setStroke(dropped ? null : result);
    if (dropped) onChange({ ...value, cells: result });
  }
  const pick = (/** @type {Cell} */ cell) => onChange({ ...value, cells: painted(cell, cell) });
  return html`<p class="muted">${t("Pick cells, or drag over them.")}</p>
    <${Plot} scene=${scene} areas=${[...others, drawn]} onCell=${pick} onDrag=${onDrag} grabs=${() => true} />`;
}

/** @param {Cell} from @param {Cell} to @returns {Cell[]} */
function rectangle(from, to) {
  const [columns, rows] = [0, 1].map((axis) => {
    const first = Math.min(from[axis], to[axis]);
    return Array.from({ length: Math.abs(from[axis] - to[axis]) + 1 }, (_, step) => first + step);
  });
  return rows.flatMap((y) => columns.map((x) => /** @type {Cell} */ ([x, y])));
}

/** @param {string} text @param {boolean} pressed @param {() => void} onClick */
function option(text, pressed, onClick) {
  return html`<button type="button" class="small" aria-pressed=${pressed} onClick=${onClick}>${text}</button>`;
}

/**
 * @param {Pick<Handling, "onDrag" | "grabs"> & {scene: Scene, onCell: (cell: Cell) => void,
 *   selected?: string, areas?: MeleeArea[], children?: Markup}} props
 */
function Plot({ scene, onCell, selected, areas, children, ...dragging }) {
  const { map, combatants, melee_areas: present = [] } = scene.view;
  const focus = (combatants.find(({ id }) => id === selected) ?? combatants.at(0))?.position;
  const describe = (/** @type {Cell} */ cell) => String(occupants(scene, cell).map(({ name }) => name));
  return html`<${Board} map=${map} focus=${focus} describe=${describe} ...${dragging}
    onPick=${(/** @type {Point} */ point) => onCell(cellAt(point))}>
    <${Floor} map=${map} />
    <${MeleeAreas} areas=${areas ?? present} />
    <${Walls} map=${map} />
    <${Tokens} combatants=${combatants} acting=${[]} selected=${selected} />
    ${children}
  <//>`;
}
