// Fields that hold words from a long or open list, such as tags or a stat, and quantities made with them.

import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { Select, TextInput, wholeNumbers } from "./inputs.js";

/** @import { Choice, FieldProps, Hint } from "../types.js" */

// No id holds a control character.
const OTHER = "\n";

/** @param {Choice[]} choices */
function orOther(choices) {
  return [...choices, { value: OTHER, label: t("Something else…") }];
}

/** One of the choices, by its name, or any other word. @param {{choices: Choice[], value?: string, onChange: (value?: string) => void}} props */
export function OpenChoice({ choices, value, onChange, ...attributes }) {
  const [typing, setTyping] = useState(!!value && !choices.some((each) => each.value === value));
  const change = (/** @type {string} */ text) => onChange(text || undefined);
  if (typing)
    return html`<${TextInput} ...${attributes} value=${value} suggestions=${choices} onChange=${change} />`;
  /** @param {string} picked */
  function pick(picked) {
    setTyping(picked === OTHER);
    change(picked === OTHER ? "" : picked);
  }
  return html`<${Select} ...${attributes} choices=${orOther(choices)} none="—" value=${value} onChange=${pick} />`;
}

/** Several of the choices, or other words. @param {FieldProps & {hint: Hint}} props */
export function Words({ name, value = [], hint: { choices }, hints, onChange }) {
  const held = /** @type {string[]} */ (value);
  const [typing, setTyping] = useState(false);
  const labelOf = (/** @type {string} */ word) => choices.find((each) => each.value === word)?.label ?? word;
  /** @param {string} word */
  function add(word) {
    setTyping(word === OTHER);
    if (word.trim() && !held.includes(word)) onChange([...held, word.trim()]);
  }
  /** @param {string} word */
  const remove = (word) => onChange(held.length > 1 ? held.filter((each) => each !== word) : undefined);
  const what = t("Add to {what}", { what: hints.term(name) });
  /** @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event */
  function onKeyDown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.blur();
  }
  return html`<div class="row words">
    ${held.map(
      (
        word,
      ) => html`<button type="button" class="small" aria-label=${t("Remove {name}", { name: labelOf(word) })}
      onClick=${() => remove(word)}>${labelOf(word)} ✕</button>`,
    )}
    ${
      typing
        ? html`<input aria-label=${what} ref=${focusOnce} onKeyDown=${onKeyDown}
          onBlur=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => add(event.currentTarget.value)} />`
        : html`<${Select} aria-label=${what} none=${t("+ Add")} value="" onChange=${add}
          choices=${orOther(choices.filter((each) => !held.includes(each.value)))} />`
    }
  </div>`;
}

/** @param {HTMLElement | null} element */
function focusOnce(element) {
  if (element) queueMicrotask(() => element.focus());
}

/** A whole number, dice, or arithmetic on the numbers that its list puts in. @param {{numbers?: Choice[], value?: string | number, onChange: (value?: string | number) => void}} props */
export function QuantityInput({ numbers, value, onChange, ...attributes }) {
  const [text, setText] = useState(String(value ?? ""));
  /** @param {string} typed */
  function change(typed) {
    const whole = wholeNumbers(typed.replace(/^\s*[+＋]/, ""));
    setText(typed);
    onChange(whole?.length === 1 ? whole[0] : typed.trim() || undefined);
  }
  /** @param {string} name */
  const insert = (name) => change(`${text}${/[\d})]\s*$/.test(text) ? " + " : ""}{${name}}`);
  return html`<div class="quantity">
    <${TextInput} ...${attributes} value=${text} onChange=${change} />
    ${numbers && html`<${Select} aria-label=${t("Put in a number of the fight")} none="{ }" value="" choices=${numbers} onChange=${insert} />`}
  </div>`;
}
