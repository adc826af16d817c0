// What the import dialog will do with its files: the GM's choices, with a default for each.

import { startingCells } from "../gm/placement.js";
import { t } from "../words/language.js";

/** @import { Cell, Choice, Combatant, GridMap, Scene, Sheet } from "../types.js" */
/** @import { Starts } from "../gm/placement.js" */
/** @import { Reading } from "./reading.js" */

/**
 * @typedef {object} Choices What has been chosen so far.
 * @property {string} [name]
 * @property {boolean} [makesFight]
 * @property {File} [mapFile]
 * @property {number} [width]
 * @property {number} [height]
 * @property {Starts} starts
 * @property {Record<string, number | undefined>} counts By a newcomer's key.
 * @property {Record<string, boolean>} hidden Likewise.
 * @property {Map<File, string>} uses For each picture: MAP, a newcomer's key or a combatant's key.
 */
/** @typedef {{key: string, reading: Reading, place: number, sheet: Sheet, count: number, near: Cell, hidden: boolean}} Newcomer */
/** @typedef {ReturnType<typeof planOf>} Plan */

export const MAP = "map";
const BLANK_MAP = { width: 16, height: 12 };

/** @param {Reading} reading @param {Sheet} sheet */
export function keyOf({ file }, sheet) {
  return JSON.stringify([file.name, sheet.id]);
}

/** @param {Combatant} combatant */
export function combatantKey({ id }) {
  return JSON.stringify([id]);
}

/** @param {string} name Without its extension, width or letter case. */
function stemOf(name) {
  return name
    .replace(/\.\w+$/, "")
    .normalize("NFKC")
    .toLowerCase();
}

/**
 * @param {Reading[]} readings @param {Choices} choices
 * @param {{scene?: Scene, cell?: Cell, token?: Combatant, isGm: boolean, hidden?: boolean}} where `cell` and `token`
 *   are what the files were dropped on. With `hidden`, everyone is hidden until the GM says otherwise.
 */
export function planOf(readings, choices, { scene, cell, token, isGm, hidden }) {
  const mapped = readings.filter(({ report }) => report?.map);
  // A room's table is usually bare, so a map that was drawn by itself comes first.
  const mapReading =
    mapped.find(({ file }) => file === choices.mapFile) ??
    mapped.find(({ report }) => report?.sheets.length === 0) ??
    mapped[0];
  const blank = { width: choices.width ?? BLANK_MAP.width, height: choices.height ?? BLANK_MAP.height };
  /** @type {GridMap} */
  const map = mapReading?.report?.map ?? scene?.head.map ?? blank;
  const dropped = cell && !mapReading ? { friendly: cell, neutral: cell, hostile: cell } : {};
  const starts = { ...startingCells(map), ...dropped, ...choices.starts };
  const newcomers = readings.flatMap((reading) =>
    (reading.report?.sheets ?? []).map((sheet, place) => {
      const key = keyOf(reading, sheet);
      const count = key in choices.counts ? (choices.counts[key] ?? 0) : 1;
      return {
        key,
        reading,
        place,
        sheet,
        count,
        hidden: choices.hidden[key] ?? (hidden || sheet.hidden === true),
        near: reading === mapReading ? sheet.position : starts[sheet.side],
      };
    }),
  );
  const portrayable = [
    ...newcomers.map(({ key, sheet, reading }) => ({
      value: key,
      label: sheet.name || sheet.id,
      file: reading.file.name,
    })),
    ...(isGm ? (scene?.head.combatants ?? []) : []).map((each) => ({
      value: combatantKey(each),
      label: each.name,
      file: "",
    })),
  ];
  /** @type {Choice[]} */
  const pictureUses = [
    ...(isGm ? [{ value: MAP, label: t("The map's picture") }] : []),
    ...portrayable.map(({ value, label }) => ({ value, label: t("Portrait of {name}", { name: label }) })),
  ];
  const pictures = readings.filter(({ kind }) => kind === "picture").map(({ file }) => file);
  /** @param {File} picture */
  function usualUse({ name }) {
    const namesake = portrayable.find(({ label, file }) => [label, file].map(stemOf).includes(stemOf(name)));
    if (namesake || pictures.length > 1) return namesake?.value ?? "";
    if (token) return combatantKey(token);
    if (newcomers.length === 1 && !mapReading) return newcomers[0].key;
    return isGm ? MAP : "";
  }
  const uses = new Map(pictures.map((file) => [file, choices.uses.get(file) ?? usualUse(file)]));
  const named = (mapReading ?? readings[0])?.file.name.replace(/\.\w+$/, "");
  const name = choices.name ?? (mapReading ? named : t("New fight"));
  return { readings, mapped, mapReading, map, starts, newcomers, pictureUses, uses, name };
}
