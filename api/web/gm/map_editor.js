// Drawing walls and doors, sizing the map, and giving it a picture. Nothing counts until it is saved.

import { Board } from "../board/board.js";
import { edgesAlong, nearestEdge } from "../board/geometry.js";
import { uploadPicture } from "../board/pictures.js";
import { Floor, Walls } from "../board/terrain.js";
import { Tokens } from "../board/tokens.js";
import { Labelled, NumberInput } from "../forms/inputs.js";
import { ImportButton } from "../imports/dialog.js";
import { button } from "../ui/button.js";
import { mayDiscard } from "../ui/dialog.js";
import { FileButton } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { edited, hasChanges, NO_CHANGES, useMapDraft, withStroke } from "./map_draft.js";

/** @import { Edge, GridMap, Point, Scene } from "../types.js" */
/** @import { MapDraft, Tool } from "./map_draft.js" */

const MAX_SIDE_CELLS = 256;

/** @param {{scene: Scene, onDone: () => void}} props */
export function MapEditor({ scene, onDone }) {
  const { head } = scene;
  const [draft, setDraft] = useMapDraft(head.id);
  const [tool, setTool] = useState(/** @type {Tool} */ ("wall"));
  const [stroke, setStroke] = useState(/** @type {Edge[]} */ ([]));
  const map = edited(head.map, withStroke(draft, tool, stroke));
  const draw = (/** @type {Edge[]} */ edges) => setDraft(withStroke(draft, tool, edges));
  /** @param {Point} from @param {Point} to @param {boolean} dropped */
  function onDrag(from, to, dropped) {
    setStroke(dropped ? [] : edgesAlong(from, to));
    if (dropped) draw(edgesAlong(from, to));
  }
  const onPick = (/** @type {Point} */ point) => draw([nearestEdge(point)]);
  const onCross = (/** @type {Edge} */ ...edge) => draw([edge]);
  function finish() {
    setDraft(NO_CHANGES);
    onDone();
  }
  async function save() {
    if (hasChanges(draft)) await scene.send({ type: "EditMap", map }, head.version);
    finish();
  }
  async function cancel() {
    if (!hasChanges(draft) || (await mayDiscard())) finish();
  }
  const tools = {
    wall: t("Wall"),
    door: label("door"),
    locked: t("Locked door"),
    erase: t("Erase"),
  };
  return html`<${Board} map=${map} onPick=${onPick} onDrag=${onDrag} onCross=${onCross} grabs=${() => true}>
      <${Floor} map=${map} />
      <${Walls} map=${map} />
      <${Tokens} combatants=${head.combatants} acting=${[]} selected=${null} />
    <//>
    <div class="dock">
      <div class="row lead">
        ${Object.entries(tools).map(
          ([name, text]) => html`<button aria-pressed=${name === tool}
          onClick=${() => setTool(/** @type {Tool} */ (name))}>${text}</button>`,
        )}
        <div class="row steps">
          ${button(t("Cancel"), cancel, "quiet")}${button(t("Save the map"), save, "primary")}
        </div>
      </div>
      <${Frame} scene=${scene} map=${map} draft=${draft} setDraft=${setDraft} />
      <p class="muted">${t("Drag along a grid line, or click an edge. By keyboard, Shift and an arrow draw beside the cursor.")}</p>
    </div>`;
}

/**
 * The map's size and picture.
 * @param {{scene: Scene, map: GridMap, draft: MapDraft, setDraft: (draft: MapDraft) => void}} props
 */
function Frame({ scene, map, draft, setDraft }) {
  const { session, rules } = scene;
  const set = (/** @type {Partial<GridMap>} */ fields) =>
    setDraft({ ...draft, replaced: { ...draft.replaced, ...fields } });
  const [typed, setTyped] = useState({});
  /** @param {"width" | "height"} side */
  function extent(side) {
    /** @param {number | undefined} cells */
    function change(cells) {
      const fits = cells !== undefined && Number.isInteger(cells) && cells >= 1 && cells <= MAX_SIDE_CELLS;
      setTyped(fits ? {} : { [side]: cells });
      if (fits) set({ [side]: cells });
    }
    return html`<${Labelled} label=${rules.term(side)}>
      <${NumberInput} class="count" min="1" max=${MAX_SIDE_CELLS} value=${{ ...map, ...typed }[side]}
        onChange=${change} />
    <//>`;
  }
  const upload = async (/** @type {File} */ file) => set({ picture: await uploadPicture(session, file) });
  return html`<div class="row frame">
    ${extent("width")}${extent("height")}
    <${FileButton} accept="image/png,image/jpeg,image/webp" onFile=${upload}>${t("Picture…")}<//>
    ${map.picture && button(t("No picture"), () => set({ picture: null }))}
    <${ImportButton} session=${session} ruleset=${rules.id} scene=${scene} />
  </div>`;
}
