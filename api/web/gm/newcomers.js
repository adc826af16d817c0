// Bringing library sheets and maps into a fight, and finding the sheet at fault when that is refused.

import { Problem } from "../../clients/js/index.js";
import { cellsOf } from "../board/geometry.js";
import { loadRules } from "../rules.js";
import { editEntry, readLibrary } from "../sheets/library.js";
import { button } from "../ui/button.js";
import { t } from "../words/language.js";
import { nearest } from "./placement.js";

/** @import { Cell, GridMap, Scene, Session, Sheet, View } from "../types.js" */
/** @typedef {{entry: string, count: number, near: Cell, hidden: boolean}} Pick */

// These are about the fight, and no edit of the sheet would help.
const NOT_THE_SHEET = ["too_many_combatants", "no_room", "occupied", "fight_closed"];

/** A library entry's sheet could not join. */
export class Unfit extends Error {
  /** @param {string} entry @param {string} sheetName @param {Error} cause */
  constructor(entry, sheetName, cause) {
    super(t("{field}: {fault}", { field: sheetName, fault: cause.message }), { cause });
    this.entry = entry;
    this.sheetName = sheetName;
  }
}

/** @param {unknown} error @returns {error is Problem} */
function blamesSheet(error) {
  return error instanceof Problem && error.status === 422 && !NOT_THE_SHEET.includes(error.code);
}

/** A button that opens the sheet at fault, with its field marked. @param {Session} session @param {string} ruleset @param {unknown} error */
export function editUnfit(session, ruleset, error) {
  if (!(error instanceof Unfit)) return null;
  return button(t("Edit {name}", { name: error.sheetName }), async () => {
    const [rules, entries] = await Promise.all([loadRules(session, ruleset), readLibrary(session, ruleset)]);
    await editEntry(
      session,
      rules,
      entries.find(({ id }) => id === error.entry),
      error.cause,
    );
  });
}

/**
 * Sheets with unused ids and free cells, in the order of the picks.
 * @param {Session} session @param {Pick[]} picks @param {{fight: string} | {map: GridMap}} where @returns {Promise<Sheet[]>}
 */
export async function copiesOf({ ransen, table }, picks, where) {
  if (picks.length === 0) return [];
  const request = { json: { picks, ...where }, repeatable: true };
  return (await ransen.transport.json("POST", `${table.path}/library/copies`, request)).combatants;
}

/**
 * @param {Scene} scene @param {Pick[]} picks
 * @param {Map<string, number>} joined Counts the copies that are in, so that a second try adds only the rest.
 */
export async function joinAll({ session, fight, send }, picks, joined) {
  const left = picks
    .map((pick) => ({ ...pick, count: pick.count - (joined.get(pick.entry) ?? 0) }))
    .filter(({ count }) => count > 0);
  const copies = await copiesOf(session, left, { fight: fight.id });
  const entries = left.flatMap(({ entry, count }) => Array(count).fill(entry));
  for (const [place, combatant] of copies.entries()) {
    const entry = entries[place];
    const receipt = await send({ type: "Join", combatant }).catch((error) =>
      Promise.reject(blamesSheet(error) ? new Unfit(entry, combatant.name || combatant.id, error) : error),
    );
    if (!receipt) throw new Error(t("The dice were put away before everyone had joined."));
    joined.set(entry, (joined.get(entry) ?? 0) + 1);
  }
}

/**
 * A refused set-up does not say which library entry is at fault, so each is tried by itself.
 * @param {Session} session @param {string} ruleset @param {Pick[]} picks @param {unknown} error
 */
export async function whoIsUnfit(session, ruleset, picks, error) {
  if (!blamesSheet(error)) return null;
  const picked = (await readLibrary(session, ruleset)).filter(({ id }) =>
    picks.some(({ entry }) => entry === id),
  );
  for (const { id, name, sheet } of picked) {
    const json = { name, ruleset, map: { width: 32, height: 32 }, combatants: [sheet] };
    const refusal = await session.ransen.transport
      .json("POST", `${session.table.path}/fights/check`, { json, repeatable: true })
      .catch((failure) => failure);
    if (refusal?.code === error.code) return new Unfit(id, name, refusal);
  }
  return null;
}

/** Whoever would be off the new map is first moved to the nearest free cell on it. @param {Scene} scene @param {View} now @param {GridMap} map */
export async function replaceMap({ send }, now, map) {
  const [width, height] = [Math.min(map.width, now.map.width), Math.min(map.height, now.map.height)];
  const inside = (/** @type {Cell} */ [x, y]) => x < width && y < height;
  const taken = new Set(now.combatants.flatMap(cellsOf).map(String));
  /** @type {Cell[]} */
  const cells = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
  for (const { id, size, position: from } of now.combatants.filter((each) => !cellsOf(each).every(inside))) {
    const free = cells.filter((position) =>
      cellsOf({ position, size }).every((cell) => inside(cell) && !taken.has(String(cell))),
    );
    if (free.length === 0) break;
    const position = nearest(free, from);
    for (const cell of cellsOf({ position, size })) taken.add(String(cell));
    await send({ type: "SetPosition", combatant: id, position, reason: t("Moved onto the new map") });
  }
  await send({ type: "EditMap", map });
}
