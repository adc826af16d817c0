// The editor of an ability, spell or item: a template to fill in, or parts to build it from.

import { Fields } from "../forms/fields.js";
import { without } from "../forms/schema.js";
import { Form, openDialog } from "../ui/dialog.js";
import { html, useMemo, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";
import { templateLine } from "./catalogue.js";
import { choose } from "./choosing.js";
import { abilityHints } from "./hints.js";
import { Readback } from "./readback.js";

/** @import { Entry, Schema } from "../types.js" */
/** @import { Catalogue, Template } from "./catalogue.js" */

/**
 * @typedef {object} Editing
 * @property {Catalogue} catalogue
 * @property {string} section
 * @property {(entry: Entry) => Promise<unknown>} save The dialog stays open if it throws.
 * @property {string[]} [fixed] Fields that are not shown.
 */

const FROM_PARTS = "";
// The field of an ability whose choices a parameter of that type has. Any other goes by its own id.
const HINTED_TYPES = ["stat", "resist", "condition"];

/** Asks what to start from, and then edits that. Resolves with the saved entry, or undefined. @param {Editing} editing */
export async function newAbility(editing) {
  const { catalogue, section } = editing;
  const templates = catalogue.templates.filter((each) => (each.section ?? "abilities") === section);
  const parts = {
    id: FROM_PARTS,
    name: t("Build it from parts"),
    text: t("Choose its use, reach, cost, effects and triggers yourself."),
  };
  const start =
    templates.length > 0
      ? await choose(t("Choose a template"), [parts, ...templates.map(templateLine)])
      : parts;
  const template = templates.find(({ id }) => id === start?.id);
  return start && editAbility(editing, template && entryFrom(template, catalogue));
}

/** A new entry, under an id that the table does not have. @param {Template} template @param {Catalogue} catalogue @returns {Entry} */
export function entryFrom({ id: template, name, name_ja: nameJa }, { entries }) {
  let id = template;
  for (let number = 2; entries.some((each) => each.id === id); number++) id = `${template}-${number}`;
  return { id, name, name_ja: nameJa, template, with: {} };
}

/** @param {Editing} editing @param {Entry} [entry] @returns {Promise<Entry | undefined>} */
export function editAbility(editing, entry) {
  const title = entry ? entryName(entry) : editing.catalogue.rules.term(editing.section);
  return openDialog(
    title,
    (close) => html`<${Editor} ...${editing} entry=${entry} close=${close} />`,
    "widest",
  );
}

/** @param {Editing & {entry?: Entry, close: (entry: Entry) => void}} props */
function Editor({ catalogue, section, save, fixed = [], entry, close }) {
  const [initial] = useState(entry ?? /** @type {Entry} */ ({}));
  const [value, setValue] = useState(initial);
  const hints = useMemo(() => abilityHints(catalogue), []);
  const template = catalogue.templates.find(({ id }) => id === value.template);
  const whole = catalogue.rules.contentSchema.properties?.[section].items ?? {};
  const schema = withParameters(without(whole, ["template", "with", ...fixed]), template);
  const given = Object(value.with);
  const isUnfilled = schema.properties?.with?.required?.some((name) => given[name] === undefined);
  /** @param {Entry} filledIn */
  const takeApart = ({ template: _, with: __, ...parts }) => setValue({ ...parts, id: value.id });
  async function submit() {
    await save(value);
    close(value);
  }
  return html`<${Form} action=${t("Save")} changed=${value !== initial} onSubmit=${submit}>
    ${template && html`<p class="muted">${templateLine(template).text}</p>`}
    <div class="picking ability-editor">
      <${Fields} key=${value.template} schema=${schema} value=${value} hints=${hints} onChange=${setValue} />
      <${Readback} rules=${catalogue.rules} section=${section} entry=${isUnfilled || (!entry && value === initial) ? null : value}
        onTakeApart=${template && takeApart} />
    </div>
  <//>`;
}

/** @param {Schema} schema @param {Template} [template] @returns {Schema} */
function withParameters(schema, template) {
  const parameters = template?.parameters ?? [];
  if (parameters.length === 0) return schema;
  const properties = Object.fromEntries(parameters.map((each) => [each.id, parameterSchema(each)]));
  const required = parameters.filter(({ required = true }) => required).map(({ id }) => id);
  return {
    ...schema,
    properties: { with: { type: "object", properties, required }, ...schema.properties },
    required: [...(schema.required ?? []), "with"],
  };
}

/** @param {NonNullable<Template["parameters"]>[number]} parameter @returns {Schema} */
function parameterSchema({ type, label, label_ja: labelJa, choices = [], default: usual }) {
  const shared = { "x-label": language() === "ja" ? labelJa : label, default: usual ?? undefined };
  if (choices.length > 0) return { ...shared, enum: choices };
  if (type === "number") return { ...shared, type: "integer" };
  if (type === "quantity" || type === "formula") return { ...shared, type: "string", "x-quantity": true };
  if (type === "text") return { ...shared, type: "string", maxLength: 1000 };
  return { ...shared, type: "string", "x-hint": HINTED_TYPES.includes(type) ? type : undefined };
}
