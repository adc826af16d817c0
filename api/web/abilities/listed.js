// The abilities or spells on a sheet's form. They are added by picking from a list.

import { Told } from "../combatants/abilities.js";
import { Labelled, NumberInput, Select } from "../forms/inputs.js";
import { contentPath } from "../rules.js";
import { attempt } from "../ui/notices.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";
import { loadCatalogue, needsNumbers, templateLine } from "./catalogue.js";
import { choose } from "./choosing.js";
import { editAbility, entryFrom } from "./editor.js";
import { abilityHints } from "./hints.js";

/** @import { Entry, FieldProps, Fields, Hints } from "../types.js" */
/** @import { Catalogue, Template } from "./catalogue.js" */
/** @import { Line } from "./choosing.js" */
/** @typedef {{id: string, part?: string, rank?: number}} Listing */

const SECTIONS = ["abilities", "spells"];

/** The hints for a sheet's form. @param {Catalogue} catalogue @param {Hints} general @returns {Hints} */
export function sheetHints(catalogue, general) {
  const hints = abilityHints(catalogue, general);
  if (!catalogue.choices) return hints;
  return {
    ...hints,
    within: (schema, sheet) => ({
      ...(hints.within?.(schema, sheet) ?? hints),
      body: (field) =>
        SECTIONS.includes(field.name) &&
        html`<${Listed} ...${field} catalogue=${catalogue} sheet=${sheet} />`,
    }),
  };
}

/** @param {FieldProps & {catalogue: Catalogue, sheet: Fields}} props */
function Listed({ name: section, schema, value = [], onChange, catalogue, sheet }) {
  const { rules } = catalogue;
  /** @type {Listing[]} */
  const listed = value.map((/** @type {string | Listing} */ each) =>
    typeof each === "string" ? { id: each } : each,
  );
  const parts = partsOf(sheet);
  const takesDetails = schema.items?.["x-or-object"];
  /** @param {Listing[]} all */
  const change = (all) => onChange(all.map((each) => (each.part || each.rank ? each : each.id)));
  async function add() {
    // Each part of a monster may have its own copy.
    const id = await pickEntry(catalogue, section, parts.length > 0 ? [] : listed.map((each) => each.id));
    if (id) change([...listed, { id }]);
  }
  const rows = listed.map((listing, place) => {
    const { name, about, usesRank } = lookUp(catalogue, section, listing.id);
    const set = (/** @type {Partial<Listing>} */ fields) =>
      change(listed.with(place, { ...listing, ...fields }));
    return html`<div class="item listed" key=${`${place} ${listing.id}`} data-field=${place}>
      <${Told} name=${name} about=${about} />
      ${
        takesDetails &&
        (parts.length > 0 || listing.part) &&
        html`<${Labelled} label=${rules.term("part")} name="part">
        <${Select} choices=${parts} none=${rules.term("whole_body")} value=${listing.part}
          onChange=${(/** @type {string} */ part) => set({ part: part || undefined })} />
      <//>`
      }
      ${
        takesDetails &&
        (usesRank || listing.rank) &&
        html`<${Labelled} label=${rules.term("rank")} name="rank">
        <${NumberInput} min="1" placeholder="1" value=${listing.rank}
          onChange=${(/** @type {number | undefined} */ rank) => set({ rank })} />
      <//>`
      }
      <button type="button" class="quiet" aria-label=${t("Remove {name}", { name })}
        onClick=${() => change(listed.toSpliced(place, 1))}>✕</button>
    </div>`;
  });
  return html`${rows}<button type="button" class="small" aria-label=${t("Add to {what}", { what: rules.term(section) })}
    onClick=${() => attempt(add)}>${t("+ Add")}</button>`;
}

/** @param {Fields} sheet */
function partsOf(sheet) {
  const further = /** @type {Entry[]} */ (sheet.parts ?? []).filter(({ id }) => id);
  const main = { id: "body", ...Object(sheet.main_part) };
  return further.length > 0
    ? [main, ...further].map((part) => ({ value: part.id, label: entryName(part) }))
    : [];
}

/** A sheet names an entry, a template, or something that this seat cannot see. @param {Catalogue} catalogue @param {string} section @param {string} id */
function lookUp({ rules, entries, templates }, section, id) {
  const about =
    entries.find((each) => each.id === id && each.section === section) ?? rules.about(id, section);
  const entry = rules.content[section]?.find((each) => each.id === id);
  const template = templates.find((each) => each.id === (entry ? entry.template : id));
  const line = template && templateLine(template);
  return {
    name: about?.name ?? line?.name ?? id,
    about: about ?? (line && { summary: line.text }),
    usesRank: JSON.stringify([entry, template?.ability]).includes("{rank}"),
  };
}

/**
 * The GM fills in a template that needs numbers, there and then. A player cannot see the table's entries,
 * and names one by its template or its name.
 * @param {Catalogue} catalogue @param {string} section @param {string[]} taken
 */
async function pickEntry(catalogue, section, taken) {
  const { rules, entries, templates } = catalogue;
  const { session } = rules;
  const own = entries.filter((each) => each.section === section);
  const fitting = templates.filter((each) => (each.section ?? "abilities") === section);
  const toFillIn = (/** @type {Template} */ template) => session.isGm && needsNumbers(template);
  const isNew = (/** @type {Template} */ { id }) =>
    !taken.includes(id) && !own.some((each) => each.id === id);
  /** @type {(Line & {template?: Template})[]} */
  const lines = [
    ...own
      .filter(({ id }) => !taken.includes(id))
      .map(({ id, name, summary }) => ({ id, name, text: summary })),
    ...fitting.filter((each) => !toFillIn(each) && isNew(each)).map(templateLine),
    ...fitting
      .filter(toFillIn)
      .map((template) => ({ ...templateLine(template), tag: t("needs numbers"), template })),
  ];
  const byName = (/** @type {string} */ name) => ({
    id: name,
    name,
    text: t("By this name, for the GM to match."),
  });
  const picked = await choose(rules.term(section), lines, session.isGm ? undefined : byName);
  if (!picked?.template) return picked?.id;
  /** @param {Entry} entry */
  async function save(entry) {
    if (own.some(({ id }) => id === entry.id))
      throw new Error(t("Another entry has the ID {id}.", { id: entry.id }));
    await session.ransen.transport.json("PATCH", contentPath(session, rules.id), {
      json: { [section]: [entry] },
    });
    Object.assign(catalogue, await loadCatalogue(rules));
    rules.content[section] = [...(rules.content[section] ?? []), entry];
  }
  return (await editAbility({ catalogue, section, save }, entryFrom(picked.template, catalogue)))?.id;
}
