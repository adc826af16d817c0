// A button that does some work, and shows what goes wrong.

import { html } from "../vendor/libraries.js";
import { attempt } from "./notices.js";

/** @param {string} text @param {() => unknown} work */
export function button(text, work, kind = "") {
  return html`<button type="button" class=${kind} onClick=${() => attempt(work)}>${text}</button>`;
}
