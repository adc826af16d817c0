// The form for a whole sheet.

import { loadCatalogue } from "../abilities/catalogue.js";
import { sheetHints } from "../abilities/listed.js";
import { ask } from "../forms/ask.js";
import { rulesHints } from "../forms/hints.js";
import { idFrom, without } from "../forms/schema.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { PortraitField, uploadPortrait } from "./portraits.js";

/** @import { Hints, Rules, Session, Sheet } from "../types.js" */

// These are settled when a copy joins a fight.
const OF_THE_FIGHT = ["id", "position", "seat", "hidden", "state"];

/**
 * @typedef {object} Editing
 * @property {Rules} rules
 * @property {Partial<Sheet>} [sheet] What the form starts with. It is a new sheet if that has no `id`.
 * @property {(sheet: Sheet, portrait?: Blob) => unknown} keep The form stays open if it throws.
 * @property {string[]} [fixed] More fields that are not shown.
 * @property {Blob} [portraitFile] A portrait that is not among the table's pictures yet.
 * @property {Hints} [hints]
 * @property {string} [action]
 * @property {string} [help]
 * @property {unknown} [error] A refusal to show at once, on its field.
 */

/** @param {Editing} editing */
export async function askSheet({
  rules,
  sheet = {},
  keep,
  fixed = [],
  portraitFile,
  hints = rulesHints(rules),
  ...rest
}) {
  const schema = without(rules.sheet, [...OF_THE_FIGHT, "portrait", ...fixed]);
  return ask({
    title: sheet.id ? String(sheet.name || sheet.id) : t("New sheet"),
    action: t("Save"),
    schema: { ...schema, required: [...(sheet.id ? [] : ["name"]), ...(schema.required ?? [])] },
    hints: sheetHints(await loadCatalogue(rules), hints),
    value: portraitFile ? { ...sheet, portraitFile } : sheet,
    above: (field) => html`<${PortraitField} ...${field} />`,
    submit: ({ portraitFile: chosen, ...typed }) =>
      keep({ position: [0, 0], ...typed, id: sheet.id ?? idFrom(typed.name ?? "") }, chosen),
    ...rest,
  });
}

/** For the GM, who may add to the table's pictures. @param {Session} session @param {Sheet} sheet @param {Blob} [file] */
export async function withPortrait(session, sheet, file) {
  return file ? { ...sheet, portrait: await uploadPortrait(session, file) } : sheet;
}
