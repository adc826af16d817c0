// The map: its floor or picture, grid, walls and doors; and the melee areas on it.

import { html, useMemo } from "../vendor/libraries.js";
import { doorName, label } from "../words/labels.js";
import { t } from "../words/language.js";
import { centre, rim, segments, squares, UNIT } from "./geometry.js";
import { usePicture } from "./pictures.js";

/** @import { Cell, GridMap, MeleeArea } from "../types.js" */

const SMALL_MAP_CELLS = 30;

/** @param {{map: GridMap}} props */
export function Floor({ map }) {
  const [width, height] = [map.width * UNIT, map.height * UNIT];
  const picture = usePicture(map.picture);
  const grid = useMemo(() => html`<${Grid} width=${map.width} height=${map.height} />`, [width, height]);
  return html`<rect class="floor" width=${width} height=${height} />
    ${picture && html`<image href=${picture} width=${width} height=${height} preserveAspectRatio="none" />`}
    ${grid}`;
}

/** @param {{width: number, height: number}} props */
function Grid({ width, height }) {
  const every = Math.max(width, height) > SMALL_MAP_CELLS ? 5 : 1;
  const numbered = (/** @type {number} */ place) => place % every === 0;
  const [columns, rows] = [width, height].map((count) => [...Array(count).keys()]);
  const lines = [
    ...columns.map((x) => `M${x * UNIT} 0v${height * UNIT}`),
    ...rows.map((y) => `M0 ${y * UNIT}h${width * UNIT}`),
  ];
  return html`<path class="grid" d=${lines.join("")} />
    <g class="ruler" aria-hidden="true">
      ${columns.filter(numbered).map((x) => html`<text x=${(x + 0.5) * UNIT} y="-11">${x}</text>`)}
      ${rows.filter(numbered).map((y) => html`<text x="-13" y=${(y + 0.5) * UNIT}>${y}</text>`)}
    </g>`;
}

/** Each state of a door has its own shape. @param {{map: GridMap}} props */
export function Walls({ map: { walls = [], doors = [] } }) {
  const path = useMemo(() => segments(walls), [walls]);
  return html`<path class="walls" d=${path} />
    ${doors.map(({ id, between: [[ax, ay], [bx, by]], state = "closed" }) => {
      const middle = [ax + bx + 1, ay + by + 1].map((halves) => (halves * UNIT) / 2);
      return html`<g class=${`door ${state}`} transform=${`translate(${middle}) rotate(${ax === bx ? 0 : 90})`}>
        <title>${doorName(id)}: ${label(state)}</title>
        <rect x="-17" y="-4" width="34" height="8" rx="2" />
        ${state === "locked" && html`<circle r="5" />`}
      </g>`;
    })}`;
}

/** @param {{areas: MeleeArea[]}} props */
export function MeleeAreas({ areas }) {
  return html`<pattern id="hatch" width="9" height="9" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect class="hatch" width="3" height="9" />
    </pattern>
    ${areas.map(
      ({ cells, grows_at: heads }) => html`<g class="melee">
      ${heads > 0 && html`<title>${t("Melee area. It grows at {heads} heads.", { heads })}</title>`}
      <path fill="url(#hatch)" d=${squares(cells)} />
      <path class="rim" d=${segments(rim(cells))} />
    </g>`,
    )}`;
}

/** @param {{things?: {item: string, name: string, position: Cell}[], nameOf: (id: string) => string}} props */
export function Ground({ things = [], nameOf }) {
  return things.map(
    ({ item, name, position }) => html`<path class="thing" d="M-13 7l6 6l-6 6l-6-6z"
    transform=${`translate(${centre(position)})`}><title>${name || nameOf(item)}</title></path>`,
  );
}
