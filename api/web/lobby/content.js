// A table's spells, items, conditions and tables, laid over the ruleset's starter set.

import { Problem } from "../../clients/js/index.js";
import { loadCatalogue } from "../abilities/catalogue.js";
import { editAbility, newAbility } from "../abilities/editor.js";
import { abilityHints } from "../abilities/hints.js";
import { ask } from "../forms/ask.js";
import { Labelled, Select } from "../forms/inputs.js";
import { only, without } from "../forms/schema.js";
import { contentPath, loadRules } from "../rules.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { notify, notifyProblem } from "../ui/notices.js";
import { FileButton } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { describe } from "../words/problems.js";
import { entryName } from "../words/vocabulary.js";
import { newestFights } from "./news.js";

/** @import { Catalogue } from "../abilities/catalogue.js" */
/** @import { Content, Entry, Rules, Schema, Session } from "../types.js" */

/**
 * @typedef {object} Editing
 * @property {Rules} rules
 * @property {Catalogue} catalogue
 * @property {Content} own
 * @property {(method: string, path: string, request: object) => Promise<any>} write
 */

const FIGHTS_UPDATED = 50;
// An entry of the power table has its power for an id, and no name.
const POWER_TABLE = "power_table";
const POWER = { type: "integer", minimum: 0, maximum: 1000 };

/** A fight has its own copy of the content, so each open one is told to take up the change. @param {Session} session @param {string} ruleset */
export async function updateOpenFights(session, ruleset) {
  const { fights } = await newestFights(session, FIGHTS_UPDATED);
  const open = fights.filter(
    (fight) => fight.ruleset === ruleset && ["setup", "running"].includes(fight.status),
  );
  /** @type {string[]} */
  const updated = [];
  for (const { id, name } of open) {
    try {
      await session.ransen.fight(id).send({ type: "LoadContent" });
      updated.push(name);
    } catch (error) {
      if (error instanceof Problem && error.code === "no_change") continue;
      notifyProblem(
        new Error(
          t("“{name}” could not take up the change: {cause}", { name, cause: describe(error).summary }),
        ),
      );
    }
  }
  if (updated.length > 0)
    notify(t("The change is now in play in: {names}", { names: updated.join(t(", ")) }));
}

/** @param {{session: Session, ruleset: string}} props */
export function ContentEditor({ session, ruleset }) {
  const { transport } = session.ransen;
  const path = contentPath(session, ruleset);
  const loaded = useLoad(
    () => Promise.all([loadRules(session, ruleset).then(loadCatalogue), transport.json("GET", path)]),
    [language()],
  );
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const [catalogue, own] = loaded.value;
  const { rules } = catalogue;
  /** @type {Editing} */
  const editing = {
    rules,
    catalogue,
    own,
    async write(method, part, request) {
      await transport.json(method, path + part, request).finally(loaded.reload);
      await updateOpenFights(session, ruleset);
    },
  };
  const sections = Object.keys(rules.contentSchema.properties ?? {});
  return html`${rules.files.map((file) => html`<${Upload} editing=${editing} file=${file} />`)}
    ${sections.map((section) => html`<${Section} key=${section} editing=${editing} section=${section} />`)}`;
}

/** @param {{editing: Editing, section: string}} props */
function Section({ editing: { rules, catalogue, own, write }, section }) {
  const entries = rules.content[section] ?? [];
  const isOwn = (/** @type {Entry} */ { id }) => own[section]?.some((entry) => entry.id === id);
  const path = `/entries/${section}`;
  const told = catalogue.entries.filter((each) => each.section === section);
  const summaries = new Map(told.map(({ id, summary }) => [id, summary]));
  const isPower = section === POWER_TABLE;
  const titleOf = (/** @type {Entry} */ entry) =>
    isPower ? `${rules.term("power")} ${entry.id}` : entryName(entry);
  /** @param {Entry} [entry] */
  function edit(entry) {
    /** @param {Entry} typed */
    function submit(typed) {
      const json = { [section]: [{ ...typed, id: String(typed.id) }] };
      if (entry && isOwn(entry)) return write("PUT", path, { json, query: { id: entry.id } });
      if (!entry && entries.some(({ id }) => id === String(typed.id))) {
        throw new Error(t("Another entry has the ID {id}.", { id: typed.id }));
      }
      return write("PATCH", "", { json });
    }
    const whole = rules.contentSchema.properties?.[section].items ?? {};
    // The starter set's entries can be changed but not removed, so their ids stay.
    const fixed = entry && !isOwn(entry) ? ["id"] : [];
    if (catalogue.choices && whole.properties?.template) {
      const editing = {
        catalogue,
        section,
        fixed,
        save: async (/** @type {Entry} */ typed) => submit(typed),
      };
      return entry ? editAbility(editing, entry) : newAbility(editing);
    }
    return ask({
      title: entry ? titleOf(entry) : rules.term(section),
      action: t("Save"),
      schema: isPower ? powerRow(whole, rules) : without(whole, fixed),
      hints: abilityHints(catalogue),
      value: entry,
      submit,
    });
  }
  /** @param {Entry} entry */
  function remove(entry) {
    const warning = t("{name} leaves the table's content. Fights keep their copies.", {
      name: titleOf(entry),
    });
    return confirmFirst(t("Remove"), warning, () => write("DELETE", path, { query: { id: entry.id } }));
  }
  return html`<details class="group">
    <summary>${rules.term(section)}<span class="tag">${entries.length}</span></summary>
    ${button(t("+ Add"), edit, "small")}
    <ul class="list">
      ${entries.map(
        (entry) => html`<li key=${entry.id}>
        <span class="grow">${titleOf(entry)} ${!isOwn(entry) && html`<span class="tag">${t("starter")}</span>`}
          ${summaries.get(entry.id) && html`<br /><small class="muted">${summaries.get(entry.id)}</small>`}</span>
        ${isOwn(entry) && button(t("Remove"), () => remove(entry), "small quiet")}
        ${button(t("Edit"), () => edit(entry), "small")}
      </li>`,
      )}
    </ul>
  </details>`;
}

/** @param {Schema} entry @param {Rules} rules @returns {Schema} */
function powerRow(entry, rules) {
  const row = only(entry, (name) => name === "row");
  return { ...row, properties: { id: { ...POWER, "x-label": rules.term("power") }, ...row.properties } };
}

/** @param {{editing: Editing, file: string}} props */
function Upload({ editing: { rules, write }, file: kind }) {
  const [encoding, setEncoding] = useState("utf-8");
  const name = rules.term(kind.replaceAll("-", "_"));
  /** @param {File} file */
  async function load(file) {
    await write("PATCH", `/${kind}`, { file, query: { encoding } });
    notify(t("{name} is loaded.", { name: file.name }));
  }
  const encodings = Object.entries({ "utf-8": "UTF-8", shift_jis: "Shift_JIS", "utf-16": "UTF-16" });
  return html`<div class="row frame">
    <${FileButton} onFile=${load}>${t("{name}: load a CSV…", { name })}<//>
    <${Labelled} label=${t("Encoding")}>
      <${Select} choices=${encodings.map(([value, label]) => ({ value, label }))} value=${encoding}
        onChange=${setEncoding} />
    <//>
  </div>`;
}
