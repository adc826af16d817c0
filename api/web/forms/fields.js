// Forms built from JSON Schemas: objects, unions, lists and mappings, down to their simple fields.

import { html, useRef, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { Checkbox, Labelled, Select, TextInput } from "./inputs.js";
import { blank, idFrom, isSimple, variantsOf } from "./schema.js";
import { captionOf, Input, SimpleField } from "./simple.js";
import { Words } from "./words.js";

/** @import { Choice, FieldProps, Markup, Schema } from "../types.js" */

// These come first or last wherever they appear; the rest keep the schema's order.
const LEADING =
  "name name_ja id kind side actor combatant hp max_hp mp max_mp weapons skills stack with effects".split(
    " ",
  );
const TRAILING = "reactions pack conditions condition_rounds modifiers orders reason comment".split(" ");

// New entries, whose ids follow their names. A stored entry keeps its id, since others refer to it.
const named = new WeakSet();

/** @param {string} name */
function rank(name) {
  return LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length + 1 + TRAILING.indexOf(name);
}

/**
 * An entry's id follows its name until it is given one of its own.
 * @param {any} value @param {string} name @param {unknown} part @param {Schema} schema
 */
function changed(value, name, part, schema) {
  const result = { ...value, [name]: part };
  if (!schema.properties?.id || name === "id" || (value?.id !== undefined && !named.has(value)))
    return result;
  named.add(result);
  return Object.assign(result, { id: idFrom(result.name ?? result.name_ja ?? "") || undefined });
}

/** The fields of an object, or of a tagged union. @param {FieldProps} props */
export function Fields(props) {
  const { schema, value, onChange } = props;
  // A rare field that has once been asked for, or has held something, stays while it is emptied.
  const [wanted] = useState(() => new Set());
  const [asked, setAsked] = useState("");
  if (schema.oneOf) return html`<${Union} ...${props} />`;
  const hints = props.hints.within?.(schema, value) ?? props.hints;
  const all = Object.entries(schema.properties ?? {})
    .filter(([, field]) => field.const === undefined)
    .sort(([a], [b]) => rank(a) - rank(b))
    .map(([name, field]) => ({
      key: name,
      name,
      schema: field,
      value: value?.[name] ?? undefined,
      required: schema.required?.includes(name) ?? false,
      hints,
      onChange: (/** @type {unknown} */ part) => onChange(changed(value, name, part, schema)),
    }));
  for (const field of all) if (field.value !== undefined || field.name === asked) wanted.add(field.name);
  const waiting = all.filter(({ name, required }) => hints.isRare?.(name) && !required && !wanted.has(name));
  const fields = all.filter((field) => !waiting.includes(field));
  const more = waiting.map((field) => ({ value: field.name, label: captionOf(field) }));
  const simple = fields.filter((field) => isSimple(field.schema));
  const flags = simple.filter((field) => field.schema.type === "boolean");
  const draw = (/** @type {FieldProps} */ field) => html`<${SimpleField} ...${field} />`;
  return html`<div class="fields">
    ${simple.filter((field) => !flags.includes(field)).map(draw)}
    ${flags.length > 0 && html`<div class="checks">${flags.map(draw)}</div>`}
    ${fields.filter((field) => !simple.includes(field)).map((field) => html`<${Group} ...${field} unfolded=${field.name === asked} />`)}
    ${
      more.length > 0 &&
      html`<${Select} class="more" aria-label=${t("More fields")} none=${t("+ More…")} choices=${more} value=""
      onChange=${setAsked} />`
    }
  </div>`;
}

/** @param {FieldProps} props */
function Union(props) {
  const { schema, value, hints, onChange } = props;
  const variants = variantsOf(schema);
  const choices = Object.keys(variants).map((tag) => ({ value: tag, label: hints.sense("type", tag) }));
  return html`<${Labelled} label=${hints.term("type")}>
      <${Select} choices=${choices} value=${value.type}
        onChange=${(/** @type {string} */ tag) => onChange(blank(variants[tag]))} />
    <//>
    <${Fields} ...${props} key=${value.type} schema=${variants[value.type]} />`;
}

/** What takes more than a line is folded away until it holds something. @param {FieldProps & {unfolded: boolean}} props */
function Group(props) {
  const { name, schema, value, required, hints, unfolded } = props;
  const size = Object.values(value ?? {}).filter((part) => part !== undefined).length;
  const choices = choicesOf(props);
  const [open] = useState(
    unfolded || required || size > 0 || LEADING.includes(name) || schema.items?.enum !== undefined,
  );
  const hint = schema.items?.type === "string" ? hints.hint(name) : null;
  const Body = choices ? Ticks : hint?.listed ? Words : bodyOf(schema);
  return html`<details class="group" open=${open} data-field=${name}>
    <summary>${captionOf(props)}${size > 0 && Body !== Part && html`<span class="tag">${size}</span>`}</summary>
    ${hints.body?.(props) || html`<${Body} ...${props} choices=${choices} hint=${hint} />`}
  </details>`;
}

/** @param {Schema} schema */
function bodyOf(schema) {
  if (schema.type === "array") return List;
  return schema.properties || schema.oneOf ? Part : Mapping;
}

/** @param {FieldProps} props @returns {Choice[] | null} */
function choicesOf({ name, schema: { items }, hints }) {
  if (items?.enum)
    return items.enum.map((each) => ({ value: String(each), label: hints.term(String(each)) }));
  const hint = hints.hint(name);
  return items?.type === "string" && hint?.closed ? hint.choices : null;
}

/** @param {FieldProps & {choices: Choice[]}} props */
function Ticks({ value = [], choices, onChange }) {
  /** @param {string} choice @param {boolean} on */
  function tick(choice, on) {
    onChange(on ? [...value, choice] : value.filter((/** @type {string} */ each) => each !== choice));
  }
  return html`<div class="checks">
    ${choices.map(
      ({ value: choice, label }) => html`<${Checkbox} label=${label} checked=${value.includes(choice)}
      onChange=${(/** @type {boolean} */ on) => tick(choice, on)} />`,
    )}
  </div>`;
}

/** An object that may be absent. @param {FieldProps} props */
function Part(props) {
  const { name, schema, value, required, hints, onChange } = props;
  if (required) return html`<${Fields} ...${props} value=${value ?? blank(schema)} />`;
  if (value === undefined)
    return html`<${Add} what=${hints.term(name)} onClick=${() => onChange(blank(schema))} />`;
  return html`<${Item} onRemove=${() => onChange(undefined)}><${Fields} ...${props} /><//>`;
}

/** @param {FieldProps} props */
function List({ name, schema, value = [], required, hints, onChange }) {
  const items = schema.items ?? {};
  // Inputs keep what is half typed, so rows are drawn anew when one goes.
  const removals = useRef(0);
  const rows = /** @type {unknown[]} */ (value).map((item, place) => {
    const change = (/** @type {unknown} */ changed) => onChange(value.with(place, changed));
    const remove = () => {
      removals.current++;
      onChange(value.length > 1 || required ? value.toSpliced(place, 1) : undefined);
    };
    return html`<${Item} key=${`${removals.current}:${place}`} place=${place} onRemove=${remove}>
      <${Value} name=${name} schema=${items} value=${item} required hints=${hints} onChange=${change} />
    <//>`;
  });
  const room = value.length < (schema.maxItems ?? Infinity);
  return html`${rows}${
    room &&
    html`<${Add} what=${hints.term(name)}
    onClick=${() => onChange([...value, blank(items)])} />`
  }`;
}

/** Names with a value each, such as skills. The usual names have a field ready. @param {FieldProps} props */
function Mapping({ name, schema, value, hints, onChange }) {
  const usual = hints.hint(name)?.choices ?? [];
  const isUsual = (/** @type {[string, unknown]} */ [key]) => usual.some((each) => each.value === key);
  const given = Object.entries(value ?? {});
  const [others, setOthers] = useState(given.filter((pair) => !isUsual(pair)));
  const part = { name: "value", schema: schema.additionalProperties, hints };
  /** @param {[string, unknown][]} pairs */
  function change(pairs) {
    setOthers(pairs);
    onChange(Object.fromEntries([...given.filter(isUsual), ...pairs]));
  }
  const ready = usual.map(
    ({ value: key, label }) => html`<${Labelled} label=${label} name=${key}>
    <${Input} ...${part} value=${value?.[key]} required=${false}
      onChange=${(/** @type {unknown} */ held) => onChange({ ...value, [key]: held })} />
  <//>`,
  );
  const rows = others.map(
    ([key, held], place) => html`<${Item} onRemove=${() => change(others.toSpliced(place, 1))}>
    <div class="row">
      <${TextInput} required aria-label=${hints.term(name)} value=${key}
        onChange=${(/** @type {string} */ text) => change(others.with(place, [text, held]))} />
      <${Value} ...${part} value=${held} required
        onChange=${(/** @type {unknown} */ typed) => change(others.with(place, [key, typed]))} />
    </div>
  <//>`,
  );
  const add = () => change([...others, ["", undefined]]);
  return html`<div class="fields">${ready}</div>${rows}<${Add} what=${hints.term(name)} onClick=${add} />`;
}

/** @param {FieldProps} props */
function Value(props) {
  if (isSimple(props.schema))
    return html`<${Input} ...${props} aria-label=${props.hints.term(props.name)} />`;
  return html`<${props.schema.type === "array" ? List : Fields} ...${props} />`;
}

/** @param {{place?: number, onRemove: () => void, children?: Markup}} props */
function Item({ place, onRemove, children }) {
  return html`<div class="item" data-field=${place}>
    <div>${children}</div>
    <button type="button" class="quiet" aria-label=${t("Remove")} onClick=${onRemove}>✕</button>
  </div>`;
}

/** @param {{what: string, onClick: () => void}} props */
function Add({ what, onClick }) {
  return html`<button type="button" class="small" aria-label=${t("Add to {what}", { what })}
    onClick=${onClick}>
    ${t("+ Add")}
  </button>`;
}
