// The sheets that a table keeps, for any of its fights.

import { Badge } from "../board/tokens.js";
import { ImportButton } from "../imports/dialog.js";
import { loadRules } from "../rules.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { save } from "../ui/sharing.js";
import { html } from "../vendor/libraries.js";
import { hpOnSheet, label } from "../words/labels.js";
import { language, t } from "../words/language.js";
import { askSheet, withPortrait } from "./editor.js";

/** @import { LibraryEntry, Markup, Rules, Session, Sheet } from "../types.js" */

/** @param {Session} session @param {string} [ruleset] @returns {Promise<LibraryEntry[]>} */
export async function readLibrary({ ransen, table }, ruleset) {
  return (await ransen.transport.json("GET", `${table.path}/library`, { query: { ruleset } })).entries;
}

/**
 * @param {Session} session @param {string} ruleset @param {Sheet} sheet
 * @param {string} [entry] The one to replace. @returns {Promise<LibraryEntry>}
 */
export function saveToLibrary({ ransen, table }, ruleset, sheet, entry) {
  const [method, path] = entry ? ["PUT", `/${entry}`] : ["POST", ""];
  return ransen.transport.json(method, `${table.path}/library${path}`, { json: { ruleset, sheet } });
}

/**
 * Resolves with the saved entry, or with undefined if the form is dismissed.
 * @param {Session} session @param {Rules} rules @param {LibraryEntry} [entry] Left out for a new sheet.
 * @param {unknown} [error] @returns {Promise<LibraryEntry | undefined>}
 */
export function editEntry(session, rules, entry, error) {
  return askSheet({
    rules,
    sheet: entry?.sheet,
    help: entry && t("Fights keep the copies that they have. To change one, select it in its fight."),
    error,
    keep: async (sheet, portrait) =>
      saveToLibrary(session, rules.id, await withPortrait(session, sheet, portrait), entry?.id),
  });
}

/** The table's content, library and answers, for another table to import. @param {Session} session */
async function exportPack({ ransen, table, tableName }) {
  save(await ransen.transport.blob(`${table.path}/pack`), `${tableName}.ransen-pack.json`);
}

/** It tells a player's character from the GM's copy of the same sheet. @param {LibraryEntry} entry */
export function ownerTag({ seat }) {
  return seat && html`<span class="tag">${t("a player's")}</span>`;
}

/** A line of a list of sheets. @param {{sheet: Sheet, note?: Markup, children?: Markup}} props */
export function SheetRow({ sheet, note, children }) {
  const name = sheet.name || sheet.id;
  return html`<li class="sheet-row">
    <${Badge} combatant=${{ ...sheet, name, state: "active", hidden: false }} />
    <span class="grow">${name} <small class="muted">${label(sheet.side)} · ${hpOnSheet(sheet)}</small> ${note}</span>
    ${children}
  </li>`;
}

/** @param {{session: Session, ruleset: string, onImport: (ruleset: string) => void}} props */
export function Library({ session, ruleset, onImport }) {
  const loaded = useLoad(
    () => Promise.all([loadRules(session, ruleset), readLibrary(session, ruleset)]),
    [language()],
  );
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const [rules, entries] = loaded.value;
  const edit = (/** @type {LibraryEntry | undefined} */ entry) =>
    editEntry(session, rules, entry).then(loaded.reload);
  /** @param {LibraryEntry} entry */
  function remove({ id, name }) {
    const warning = t("{name} leaves the library. Fights keep their copies.", { name });
    const work = () =>
      session.ransen.transport.json("DELETE", `${session.table.path}/library/${id}`).then(loaded.reload);
    return confirmFirst(t("Remove"), warning, work);
  }
  return html`<div class="row">
      ${button(t("New sheet"), () => edit(undefined), "primary")}
      <${ImportButton} session=${session} ruleset=${ruleset} sheetsOnly onDone=${onImport} />
      ${button(t("Export a pack"), () => exportPack(session))}
    </div>
    ${entries.length === 0 && html`<p class="empty">${t("Write a sheet, or drop files from ytsheet2 or Udonarium here.")}</p>`}
    <ul class="list">
      ${entries.map(
        (entry) => html`<${SheetRow} key=${entry.id} sheet=${entry.sheet} note=${ownerTag(entry)}>
        ${button(t("Edit"), () => edit(entry), "small")}
        ${button(t("Remove"), () => remove(entry), "small quiet")}
      <//>`,
      )}
    </ul>`;
}
