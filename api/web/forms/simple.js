// The control for a field that fits on one line, chosen by its schema and its hint.

import { html } from "../vendor/libraries.js";
import { Checkbox, Labelled, NumberInput, NumbersInput, Select, TextInput } from "./inputs.js";
import { isCell } from "./schema.js";
import { OpenChoice, QuantityInput } from "./words.js";

/** @import { FieldProps } from "../types.js" */

const LONG_TEXT = 500;

/** @param {Pick<FieldProps, "name" | "schema" | "hints">} field */
export function captionOf({ name, schema, hints }) {
  return schema["x-label"] ?? hints.caption?.(name) ?? hints.sense("field", name);
}

/** @param {FieldProps} props */
export function SimpleField(props) {
  const { name, schema, value, required, onChange } = props;
  const label = captionOf(props);
  if (schema.type === "boolean") {
    return html`<${Checkbox} label=${label} checked=${value ?? schema.default ?? false}
      onChange=${onChange} />`;
  }
  const wide = (schema.maxLength ?? 0) > LONG_TEXT || (schema.type === "array" && !isCell(schema));
  return html`<${Labelled} label=${label} name=${name} required=${required} wide=${wide}><${Input} ...${props} /><//>`;
}

/** @param {FieldProps} props */
export function Input({ name, schema, value, required, hints, onChange, ...attributes }) {
  const shared = { ...attributes, value, required, onChange };
  if (schema["x-quantity"]) {
    return html`<${QuantityInput} ...${shared} maxlength=${schema.maxLength} placeholder=${schema.default ?? ""}
      numbers=${hints.hint("numbers")?.choices} />`;
  }
  const hint = hints.hint(schema["x-hint"] ?? name);
  const own = schema.enum?.map((each) => ({ value: String(each), label: hints.sense(name, String(each)) }));
  const choices = own ?? (hint?.closed && schema.type === "string" ? hint.choices : null);
  if (choices) {
    const pick = (/** @type {string} */ text) =>
      onChange(schema.enum?.find((each) => String(each) === text) ?? (text || undefined));
    const none = schema.default == null ? "—" : undefined;
    return html`<${Select} ...${shared} choices=${choices} none=${none} value=${String(value ?? schema.default ?? "")}
      onChange=${pick} />`;
  }
  if (hint?.listed && schema.type === "string")
    return html`<${OpenChoice} ...${shared} choices=${hint.choices} />`;
  if (schema.type === "array") {
    const count = schema.minItems === schema.maxItems ? schema.minItems : undefined;
    return html`<${NumbersInput} ...${shared} count=${count} placeholder=${isCell(schema) ? "x y" : "1 2 3 …"} />`;
  }
  const placeholder = schema.default ?? "";
  if (schema.type === "integer" || schema.type === "number") {
    const limits = { min: schema.minimum, max: schema.maximum, step: schema.type === "number" ? "any" : 1 };
    return html`<${NumberInput} ...${shared} ...${limits} placeholder=${placeholder} />`;
  }
  const type = (/** @type {string} */ text) => onChange(text || undefined);
  return html`<${TextInput} ...${shared} maxlength=${schema.maxLength} placeholder=${placeholder}
    suggestions=${hint?.choices} onChange=${type} />`;
}
