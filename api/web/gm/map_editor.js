// Drawing walls and doors, sizing the map, and giving it a picture. Nothing counts until it is saved.

import { Board } from "../board/board.js";
import { edgeKey, edgesAlong, nearestEdge } from "../board/geometry.js";
import { Floor, Walls } from "../board/terrain.js";
import { Tokens } from "../board/tokens.js";
import { Labelled, NumberInput } from "../forms/inputs.js";
import { ImportButton } from "../lobby/importing.js";
import { button } from "../ui/button.js";
import { FileButton } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Cell, Door, Edge, GridMap, Point, Scene } from "../types.js" */
/** @typedef {"wall" | "door" | "locked" | "erase"} Tool */

const MAX_SIDE_CELLS = 256;

/** @param {GridMap} map @param {Edge} edge */
function onMap({ width, height }, [a, b]) {
  const holds = (/** @type {Cell} */ [x, y]) => x >= 0 && y >= 0 && x < width && y < height;
  return String(a) !== String(b) && (holds(a) || holds(b));
}

/** @param {GridMap} map @param {(edge: Edge) => boolean} kept @returns {GridMap & {walls: Edge[], doors: Door[]}} */
function keeping(map, kept) {
  return {
    ...map,
    walls: map.walls?.filter(kept) ?? [],
    doors: map.doors?.filter(({ between }) => kept(between)) ?? [],
  };
}

/** @param {GridMap} map @param {Tool} tool @param {Edge[]} stroke */
function drawn(map, tool, stroke) {
  const edges = stroke.filter((edge) => onMap(map, edge));
  const covered = new Set(edges.map(edgeKey));
  const result = keeping(map, (edge) => !covered.has(edgeKey(edge)));
  if (tool === "wall") result.walls.push(...edges);
  if (tool === "wall" || tool === "erase") return result;
  for (const between of edges) {
    let number = 1;
    while (result.doors.some(({ id }) => id === `door-${number}`)) number++;
    result.doors.push({ id: `door-${number}`, between, state: tool === "locked" ? "locked" : "closed" });
  }
  return result;
}

/** @param {{scene: Scene, onDone: () => void}} props */
export function MapEditor({ scene, onDone }) {
  const { session, head } = scene;
  const [map, setMap] = useState(head.map);
  const [tool, setTool] = useState(/** @type {Tool} */ ("wall"));
  const [stroke, setStroke] = useState(/** @type {Edge[]} */ ([]));
  const shown = keeping(drawn(map, tool, stroke), (edge) => onMap(map, edge));
  /** @param {Point} from @param {Point} to @param {boolean} dropped */
  function onDrag(from, to, dropped) {
    setStroke(dropped ? [] : edgesAlong(from, to));
    if (dropped) setMap(drawn(map, tool, edgesAlong(from, to)));
  }
  const onPick = (/** @type {Point} */ point) => setMap(drawn(map, tool, [nearestEdge(point)]));
  const onCross = (/** @type {Edge} */ ...edge) => setMap(drawn(map, tool, [edge]));
  async function save() {
    await scene.send({ type: "EditMap", map: shown });
    onDone();
  }
  const tools = {
    wall: t("Wall", "壁"),
    door: t("Door", "扉"),
    locked: t("Locked door", "鍵つきの扉"),
    erase: t("Erase", "消す"),
  };
  return html`<${Board} map=${map} onPick=${onPick} onDrag=${onDrag} onCross=${onCross} grabs=${() => true}>
      <${Floor} session=${session} map=${map} />
      <${Walls} map=${shown} />
      <${Tokens} combatants=${head.combatants} acting=${[]} selected=${null} />
    <//>
    <div class="dock">
      <div class="row lead">
        ${Object.entries(tools).map(
          ([name, text]) => html`<button aria-pressed=${name === tool}
          onClick=${() => setTool(/** @type {Tool} */ (name))}>${text}</button>`,
        )}
        <div class="row steps">
          ${button(t("Cancel", "やめる"), onDone, "quiet")}${button(t("Save the map", "マップを保存"), save, "primary")}
        </div>
      </div>
      <${Frame} scene=${scene} map=${map} setMap=${setMap} />
      <p class="muted">${t(
        "Drag along a grid line, or click an edge. By keyboard, Shift and an arrow draw beside the cursor.",
        "グリッド線に沿ってドラッグするか、辺をクリックします。キーボードでは Shift＋矢印でカーソルの辺に描きます。",
      )}</p>
    </div>`;
}

/** @param {{scene: Scene, map: GridMap, setMap: (map: GridMap) => void}} props */
function Frame({ scene: { session, rules }, map, setMap }) {
  const [typed, setTyped] = useState({});
  /** @param {"width" | "height"} side */
  function extent(side) {
    /** @param {number | undefined} cells */
    function change(cells) {
      const fits = cells !== undefined && Number.isInteger(cells) && cells >= 1 && cells <= MAX_SIDE_CELLS;
      setTyped(fits ? {} : { [side]: cells });
      if (fits) setMap({ ...map, [side]: cells });
    }
    return html`<${Labelled} label=${rules.term(side)}>
      <${NumberInput} class="count" min="1" max=${MAX_SIDE_CELLS} value=${{ ...map, ...typed }[side]}
        onChange=${change} />
    <//>`;
  }
  /** @param {File} file */
  async function upload(file) {
    const { id } = await session.ransen.transport.json("POST", `${session.table.path}/pictures`, { file });
    setMap({ ...map, picture: id });
  }
  const take = (/** @type {{map: GridMap | null}} */ imported) => setMap(imported.map ?? map);
  return html`<div class="row frame">
    ${extent("width")}${extent("height")}
    <${FileButton} accept="image/png,image/jpeg,image/webp" onFile=${upload}>${t("Picture…", "背景画像…")}<//>
    ${map.picture && button(t("No picture", "背景なし"), () => setMap({ ...map, picture: null }))}
    <${ImportButton} session=${session} ruleset=${rules.id} onDone=${take} />
  </div>`;
}
