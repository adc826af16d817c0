// A button that does some work once at a time, and shows what goes wrong.

import { html, useState } from "../vendor/libraries.js";
import { attempt } from "./notices.js";

/** @param {string} text @param {() => unknown} work */
export function button(text, work, kind = "") {
  return html`<${Button} key=${text} text=${text} work=${work} kind=${kind} />`;
}

/** @param {{text: string, work: () => unknown, kind: string}} props */
function Button({ text, work, kind }) {
  const [working] = useState({ now: false });
  async function onClick() {
    if (working.now) return;
    working.now = true;
    await attempt(work);
    working.now = false;
  }
  return html`<button type="button" class=${kind} onClick=${onClick}>${text}</button>`;
}
