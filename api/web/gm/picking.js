// Fields of a command that are picked on a board: a position, targets or a centre, and a melee area.

import { occupants } from "../acting/planning.js";
import { toggled } from "../acting/targets.js";
import { Board } from "../board/board.js";
import { cellAt, sameCell } from "../board/geometry.js";
import { Destination, Sights } from "../board/marks.js";
import { Floor, MeleeAreas, Walls } from "../board/terrain.js";
import { Tokens } from "../board/tokens.js";
import { partChoices } from "../forms/hints.js";
import { Labelled, Select } from "../forms/inputs.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";

/** @import { Cell, Fields, Markup, MeleeArea, Point, Scene } from "../types.js" */
/** @import { Pick as Aimed } from "../acting/targets.js" */
/** @import { Handling } from "../board/input.js" */
/** @template T @typedef {{scene: Scene, value: T, onChange: (value: T) => void}} Picking */

/** @param {Picking<{actor?: string, action?: Fields, targets?: (string | Aimed)[], at?: Cell, with_part?: string}>} props */
export function AimPicker({ scene, value, onChange }) {
  const { at, actor } = value;
  const targets = (value.targets ?? []).map((each) => (typeof each === "string" ? { id: each } : each));
  const { combatants } = scene.view;
  const sighted = combatants.filter(({ id }) => targets.some((each) => each.id === id));
  /** @param {Aimed[]} picks */
  const aim = (picks) => onChange({ ...value, targets: picks.map((each) => (each.part ? each : each.id)) });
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
    if (id) aim(toggled(targets, { id }, Infinity));
  }
  /** A part takes the place of its whole body, which comes back when no part is picked. @param {string} id @param {string} part */
  function pickPart(id, part) {
    const picks = toggled(
      targets.filter((each) => each.id !== id || each.part),
      { id, part },
      Infinity,
    );
    aim(picks.some((each) => each.id === id) ? picks : [...picks, { id }]);
  }
  const parts = sighted.flatMap((owner) =>
    partChoices(owner).map(({ value: part, label: name }) =>
      option(
        name,
        targets.some((each) => each.id === owner.id && each.part === part),
        () => pickPart(owner.id, part),
      ),
    ),
  );
  const ownParts = combatants.filter(({ id }) => id === actor).flatMap(partChoices);
  const picked = at ? `(${at.join(", ")})` : sighted.map(({ name }) => name).join(t(", "));
  return html`<div class="row">
      ${option(label("targets"), !centred, () => switchTo(false))}
      ${option(t("Centre of an area"), centred, () => switchTo(true))}
      <span class="muted" aria-live="polite">${picked || t("Pick on the board.")}</span>
    </div>
    <${Plot} scene=${scene} selected=${actor} onCell=${pick}>
      <${Sights} targets=${sighted} />
      ${at && html`<${Destination} cell=${at} />`}
    <//>
    ${parts.length > 0 && html`<div class="row" role="group" aria-label=${scene.rules.term("parts")}>${parts}</div>`}
    ${
      ownParts.length > 0 &&
      html`<${Labelled} label=${scene.rules.term("with_part")}>
      <${Select} choices=${ownParts} none="—" value=${value.with_part}
        onChange=${(/** @type {string} */ part) => onChange({ ...value, with_part: part || undefined })} />
    <//>`
    }`;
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
