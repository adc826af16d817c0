// The sheets that a table keeps, for any of its fights.

import { ask } from "../forms/ask.js";
import { rulesHints } from "../forms/hints.js";
import { idFrom, without } from "../forms/schema.js";
import { loadRules } from "../rules.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { language, t } from "../words/language.js";
import { ImportButton } from "./importing.js";

/** @import { Hints, LibraryEntry, Rules, Session, Sheet } from "../types.js" */

// These are settled when a copy joins a fight.
const OF_THE_FIGHT = ["id", "position", "seat", "hidden", "state"];

/** @param {Session} session @param {string} ruleset @returns {Promise<LibraryEntry[]>} */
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

/** @param {Rules} rules @param {Hints} hints @param {Sheet | null} sheet @param {(sheet: Sheet) => unknown} keep */
export function askSheet(rules, hints, sheet, keep) {
  const schema = without(rules.sheet, OF_THE_FIGHT);
  return ask({
    title: sheet ? String(sheet.name || sheet.id) : t("New sheet"),
    action: t("Save"),
    schema: { ...schema, required: [...(sheet ? [] : ["name"]), ...(schema.required ?? [])] },
    hints,
    value: sheet ?? {},
    submit: (typed) => keep({ id: idFrom(typed.name ?? ""), position: [0, 0], ...typed }),
  });
}

/** @param {{session: Session, ruleset: string}} props */
export function Library({ session, ruleset }) {
  const loaded = useLoad(
    () => Promise.all([loadRules(session, ruleset), readLibrary(session, ruleset)]),
    [language()],
  );
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const [rules, entries] = loaded.value;
  /** @param {LibraryEntry} [entry] */
  function edit(entry) {
    const keep = (/** @type {Sheet} */ sheet) =>
      saveToLibrary(session, ruleset, sheet, entry?.id).then(loaded.reload);
    return askSheet(rules, rulesHints(rules), entry?.sheet ?? null, keep);
  }
  /** @param {LibraryEntry} entry */
  function remove({ id, name }) {
    const warning = t("{name} leaves the library. Fights keep their copies.", { name });
    const work = () =>
      session.ransen.transport.json("DELETE", `${session.table.path}/library/${id}`).then(loaded.reload);
    return confirmFirst(t("Remove"), warning, work);
  }
  return html`<div class="row">
      ${button(t("New sheet"), edit, "primary")}
      <${ImportButton} session=${session} ruleset=${ruleset} onDone=${loaded.reload} />
    </div>
    ${
      entries.length === 0 &&
      html`<p class="empty">
      ${t("Write a sheet, or import one from ytsheet2 or Udonarium.")}
    </p>`
    }
    <ul class="list">
      ${entries.map(
        (entry) => html`<li key=${entry.id}>
        <span class="grow">${entry.name} <small class="muted">${label(entry.sheet.side)} · HP ${entry.sheet.hp}</small></span>
        ${button(t("Edit"), () => edit(entry), "small")}
        ${button(t("Remove"), () => remove(entry), "small quiet")}
      </li>`,
      )}
    </ul>`;
}
