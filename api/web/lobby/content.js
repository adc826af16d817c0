// A table's spells, items, conditions and tables, laid over the ruleset's starter set.

import { ask } from "../forms/ask.js";
import { rulesHints } from "../forms/hints.js";
import { Labelled, Select } from "../forms/inputs.js";
import { contentPath, loadRules } from "../rules.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { notify } from "../ui/notices.js";
import { FileButton } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";

/** @import { Content, Entry, Rules, Session } from "../types.js" */

/**
 * @typedef {object} Editing
 * @property {Rules} rules
 * @property {Content} own
 * @property {(method: string, path: string, request: object) => Promise<any>} write
 */

/** @param {{session: Session, ruleset: string}} props */
export function ContentEditor({ session, ruleset }) {
  const { transport } = session.ransen;
  const path = contentPath(session, ruleset);
  const loaded = useLoad(
    () => Promise.all([loadRules(session, ruleset), transport.json("GET", path)]),
    [language()],
  );
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const [rules, own] = loaded.value;
  /** @type {Editing} */
  const editing = {
    rules,
    own,
    write: (method, part, request) => transport.json(method, path + part, request).finally(loaded.reload),
  };
  const sections = Object.keys(rules.contentSchema.properties ?? {});
  return html`${rules.files.map((file) => html`<${Upload} editing=${editing} file=${file} />`)}
    ${sections.map((section) => html`<${Section} key=${section} editing=${editing} section=${section} />`)}`;
}

/** @param {{editing: Editing, section: string}} props */
function Section({ editing: { rules, own, write }, section }) {
  const entries = rules.content[section] ?? [];
  const isOwn = (/** @type {Entry} */ { id }) => own[section]?.some((entry) => entry.id === id);
  /** @param {Entry} [entry] */
  function edit(entry) {
    /** @param {Entry} typed */
    function submit(typed) {
      if (typed.id !== entry?.id && entries.some(({ id }) => id === typed.id)) {
        throw new Error(t("Another entry has the ID {id}.", { id: typed.id }));
      }
      return write("PATCH", "", { json: { [section]: [typed] } });
    }
    const title = entry ? entryName(entry) : rules.term(section);
    const schema = rules.contentSchema.properties?.[section].items ?? {};
    return ask({ title, action: t("Save"), schema, hints: rulesHints(rules), value: entry, submit });
  }
  /** @param {Entry} entry */
  function remove(entry) {
    const json = { ...own, [section]: own[section].filter(({ id }) => id !== entry.id) };
    return confirmFirst(t("Remove"), entryName(entry), () => write("PUT", "", { json }));
  }
  return html`<details class="group">
    <summary>${rules.term(section)}<span class="tag">${entries.length}</span></summary>
    ${button(t("+ Add"), edit, "small")}
    <ul class="list">
      ${entries.map(
        (entry) => html`<li key=${entry.id}>
        <span class="grow">${entryName(entry)} ${!isOwn(entry) && html`<span class="tag">${t("starter")}</span>`}</span>
        ${isOwn(entry) && button(t("Remove"), () => remove(entry), "small quiet")}
        ${button(t("Edit"), () => edit(entry), "small")}
      </li>`,
      )}
    </ul>
  </details>`;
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
