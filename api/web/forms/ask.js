// A dialog that holds the form for one schema.

import { Form, openDialog } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { Fields } from "./fields.js";
import { blank } from "./schema.js";

/** @import { Hints, Markup, Schema } from "../types.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} action
 * @property {Schema} schema
 * @property {Hints} hints
 * @property {(value: any) => unknown} submit The dialog stays open if it throws.
 * @property {object} [value] What is filled in, which may include fields that the schema does not show.
 * @property {string} [help]
 * @property {(field: {value: any, onChange: (value: any) => void}) => Markup} [picker] A board beside the fields.
 */

const FIELDS_IN_NARROW_DIALOG = 7;

/** @param {Question} question */
export function ask(question) {
  const size = Object.keys(question.schema.properties ?? {}).length > FIELDS_IN_NARROW_DIALOG ? "wide" : "";
  return openDialog(
    question.title,
    (close) => html`<${Asking} ...${question} close=${close} />`,
    question.picker ? "widest" : size,
  );
}

/** @param {Question & {close: (result: unknown) => void}} props */
function Asking({ action, schema, hints, submit, help, picker, close, value: given }) {
  const [value, setValue] = useState({ .../** @type {object} */ (blank(schema)), ...given });
  const fields = html`<${Fields} schema=${schema} value=${value} hints=${hints} onChange=${setValue} />`;
  const board = picker && html`<div class="picker">${picker({ value, onChange: setValue })}</div>`;
  return html`<${Form} action=${action} onSubmit=${async () => close(await submit(value))}>
    ${help && html`<p class="muted">${help}</p>`}
    ${board ? html`<div class="picking">${fields}${board}</div>` : fields}
  <//>`;
}
