// Draws melee areas, walls and hidden combatants. They are local items, made from each user's own view.

import { MAX_ARRAY_ENTRIES, retrying } from "./host.js";
import { buildPath, Command, OBR } from "./vendor/libraries.js";

/** @import { Cell, Edge, View } from "../js/types.js" */
/** @import { Layout } from "./layout.js" */
/** @import { PathCommand } from "./vendor/libraries.js" */

/** @typedef {{name: string, lines: Cell[][], colour: string, fill?: number, dashed?: boolean}} Figure */

const MINE = "ransen/overlay";

export class Overlay {
  #drawn = "";

  /** @param {View | null} view @param {Layout} layout */
  async draw(view, layout) {
    const figures = view ? figuresOf(view).flatMap(inPieces) : [];
    const wanted = JSON.stringify([figures, layout]);
    if (wanted === this.#drawn) return;
    const old = await OBR.scene.local.getItems((item) => MINE in item.metadata);
    const paths = figures.map((figure) => pathOf(figure, layout));
    await retrying(() => OBR.scene.local.addItems(paths));
    await retrying(() => OBR.scene.local.deleteItems(old.map(({ id }) => id)));
    this.#drawn = wanted;
  }
}

/** @param {View} view @returns {Figure[]} */
function figuresOf({ map, melee_areas = [], combatants }) {
  const shut = (map.doors ?? []).filter(({ state }) => state !== "open" && state !== "broken");
  const hidden = combatants.filter((combatant) => combatant.hidden);
  return [
    { name: "Edge of the map", lines: [box([0, 0], map.width, map.height)], colour: "#888888", dashed: true },
    { name: "Walls", lines: (map.walls ?? []).map(sharedSide), colour: "#222222" },
    { name: "Doors", lines: shut.map(({ between }) => sharedSide(between)), colour: "#b5651d", dashed: true },
    {
      name: "Hidden",
      lines: hidden.map(({ position, size }) => box(position, size, size)),
      colour: "#8e5bd6",
      dashed: true,
    },
    ...melee_areas.map(({ cells }) => ({
      name: "Melee area",
      lines: cells.map((cell) => box(cell)),
      colour: "#d9480f",
      fill: 0.25,
    })),
  ];
}

/**
 * Splits a figure so that no path has more points than Owlbear takes. Its lines all have as many points.
 * @param {Figure} figure @returns {Figure[]}
 */
function inPieces(figure) {
  const { lines } = figure;
  if (lines.length === 0) return [];
  const most = Math.floor(MAX_ARRAY_ENTRIES / lines[0].length);
  return Array.from({ length: Math.ceil(lines.length / most) }, (_, piece) => ({
    ...figure,
    lines: lines.slice(piece * most, (piece + 1) * most),
  }));
}

/** @param {Cell} corner @returns {Cell[]} */
function box([x, y], width = 1, height = 1) {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
    [x, y],
  ];
}

/** @param {Edge} cells @returns {Cell[]} */
function sharedSide([a, b]) {
  return [
    [Math.max(a[0], b[0]), Math.max(a[1], b[1])],
    [Math.min(a[0], b[0]) + 1, Math.min(a[1], b[1]) + 1],
  ];
}

/** @param {Figure} figure @param {Layout} layout */
function pathOf({ name, lines, colour, fill = 0, dashed = false }, layout) {
  const commands = lines.flatMap((line) =>
    line.map((point, place) => {
      const { x, y } = layout.corner(point);
      return /** @type {PathCommand} */ ([place ? Command.LINE : Command.MOVE, x, y]);
    }),
  );
  const strokeWidth = layout.cellPx / (fill ? 60 : 16);
  const strokeDash = dashed ? [2 * strokeWidth, 2 * strokeWidth] : [];
  return buildPath()
    .name(name)
    .commands(commands)
    .style({
      fillColor: colour,
      fillOpacity: fill,
      strokeColor: colour,
      strokeOpacity: 1,
      strokeWidth,
      strokeDash,
    })
    .layer("DRAWING")
    .locked(true)
    .disableHit(true)
    .metadata({ [MINE]: true })
    .build();
}
