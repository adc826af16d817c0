// The controls that fit on one line. One left empty gives undefined, so the server's default holds.

import { html, useId, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Choice, Markup } from "../types.js" */
/** @typedef {{currentTarget: HTMLInputElement}} Typed */

/** @param {{label: string, name?: string, required?: boolean, wide?: boolean, children?: Markup}} props */
export function Labelled({ label, name, required, wide, children }) {
  return html`<label class=${`field ${wide ? "wide" : ""} ${required ? "required" : ""}`} data-field=${name}>
    <span>${label}</span>${children}
  </label>`;
}

/** @param {{label: Markup, checked: boolean, onChange: (checked: boolean) => void}} props */
export function Checkbox({ label, checked, onChange }) {
  const change = (/** @type {Typed} */ event) => onChange(event.currentTarget.checked);
  return html`<label class="check"><input type="checkbox" checked=${checked}
    onChange=${change} />${label}</label>`;
}

/** @param {{choices: Choice[], value?: string | null, onChange: (value: string) => void, none?: string}} props */
export function Select({ choices, value, onChange, none, ...attributes }) {
  const change = (/** @type {Typed} */ event) => onChange(event.currentTarget.value);
  return html`<select ...${attributes} value=${value ?? ""} onChange=${change}>
    ${none !== undefined && html`<option value="">${none}</option>`}
    ${choices.map((choice) => html`<option key=${choice.value} value=${choice.value}>${choice.label}</option>`)}
  </select>`;
}

/** @param {{value?: string | null, onChange: (value: string) => void, suggestions?: Choice[]}} props */
export function TextInput({ value, onChange, suggestions, ...attributes }) {
  const list = `list-${useId()}`;
  const change = (/** @type {Typed} */ event) => onChange(event.currentTarget.value);
  const options = suggestions?.map((each) => html`<option value=${each.value} label=${each.label} />`);
  return html`<input autocomplete="off" ...${attributes} value=${value ?? ""} list=${options && list}
    onInput=${change} />
    ${options && html`<datalist id=${list}>${options}</datalist>`}`;
}

/** @param {{value?: number | null, onChange: (value: number | undefined) => void}} props */
export function NumberInput({ value, onChange, ...attributes }) {
  /** @param {Typed} event */
  function change({ currentTarget: input }) {
    onChange(input.value === "" ? undefined : input.valueAsNumber);
  }
  return html`<input type="number" ...${attributes} value=${value ?? ""} onInput=${change} />`;
}

/** Whole numbers as people type them, or null. @param {string} text */
export function wholeNumbers(text) {
  const words = text
    .normalize("NFKC")
    .split(/[\s,、]+/)
    .filter(Boolean);
  return words.every((word) => /^-?\d+$/.test(word)) ? words.map(Number) : null;
}

/** @param {{value?: number[], count?: number, onChange: (value: number[] | undefined) => void}} props */
export function NumbersInput({ value, count, onChange, ...attributes }) {
  const [text, setText] = useState(value?.join(" ") ?? "");
  /** @param {Typed} event */
  function change({ currentTarget: input }) {
    const numbers = wholeNumbers(input.value);
    const miscounted = count && numbers?.length && numbers.length !== count;
    const wrongCount = miscounted
      ? t("Give {count} numbers, not {given}.", { count, given: numbers.length })
      : "";
    input.setCustomValidity(numbers ? wrongCount : t("Whole numbers, with spaces between."));
    setText(input.value);
    onChange(numbers?.length ? numbers : undefined);
  }
  return html`<input autocomplete="off" ...${attributes} value=${text} onInput=${change} />`;
}
