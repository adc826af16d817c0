// A dialog that holds the form for one schema.

import { Form, openDialog } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { Fields } from "./fields.js";
import { blank } from "./schema.js";

/** @import { Hints, Schema } from "../types.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} action
 * @property {Schema} schema
 * @property {Hints} hints
 * @property {(value: any) => unknown} submit The dialog stays open if it throws.
 * @property {object} [value] What is filled in, which may include fields that the schema does not show.
 * @property {string} [help]
 */

const FIELDS_IN_NARROW_DIALOG = 7;

/** @param {Question} question */
export function ask(question) {
  const large = Object.keys(question.schema.properties ?? {}).length > FIELDS_IN_NARROW_DIALOG;
  return openDialog(
    question.title,
    (close) => html`<${Asking} ...${question} close=${close} />`,
    large ? "wide" : "",
  );
}

/** @param {Question & {close: (result: unknown) => void}} props */
function Asking({ action, schema, hints, submit, help, close, value: given }) {
  const [value, setValue] = useState({ .../** @type {object} */ (blank(schema)), ...given });
  return html`<${Form} action=${action} onSubmit=${async () => close(await submit(value))}>
    ${help && html`<p class="muted">${help}</p>`}
    <${Fields} schema=${schema} value=${value} hints=${hints} onChange=${setValue} />
  <//>`;
}
