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
 * @property {unknown} [error] A refusal to show from the start.
 * @property {(field: {value: any, onChange: (value: any) => void}) => Markup} [above] A field that the schema lacks.
 * @property {(field: {value: any, onChange: (value: any) => void}) => Markup} [picker] A board, with the fields.
 */

const FIELDS_IN_NARROW_DIALOG = 7;
const FIELDS_ABOVE_A_BOARD = 3;

/** Resolves with what `submit` gives, or undefined if dismissed. @param {Question} question @returns {Promise<any>} */
export function ask(question) {
  const body = (/** @type {unknown} */ close) => html`<${Asking} ...${question} close=${close} />`;
  return openDialog(question.title, body, sizeOf(question));
}

/** @param {Question} question */
function sizeOf({ schema, picker }) {
  const count = Object.keys(schema.properties ?? {}).length;
  if (picker) return count > FIELDS_ABOVE_A_BOARD ? "widest" : "wide";
  return count > FIELDS_IN_NARROW_DIALOG ? "wide" : "";
}

/** @param {Question & {close: (result: unknown) => void}} props */
function Asking({ action, schema, hints, submit, help, error, above, picker, close, value: given }) {
  const [initial] = useState({ .../** @type {object} */ (blank(schema)), ...given });
  const [value, setValue] = useState(initial);
  const fields = html`<${Fields} schema=${schema} value=${value} hints=${hints} onChange=${setValue} />`;
  const board = picker && html`<div class="picker">${picker({ value, onChange: setValue })}</div>`;
  return html`<${Form} action=${action} error=${error} changed=${value !== initial} onSubmit=${async () => close(await submit(value))}>
    ${help && html`<p class="muted">${help}</p>`}
    ${above?.({ value, onChange: setValue })}
    ${board ? html`<div class="picking">${fields}${board}</div>` : fields}
  <//>`;
}
