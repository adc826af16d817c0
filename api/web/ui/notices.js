// Short messages that come and go, and the wording of a refusal.

import { html, render } from "../vendor/libraries.js";
import { describe } from "../words/problems.js";

/** @import { Markup } from "../types.js" */

const NOTICE_MS = 3000;
const PROBLEM_MS = 9000;

/** @param {{error: unknown, gist?: (rule: string) => string}} props */
export function ProblemText({ error, gist }) {
  if (!error) return null;
  const { summary, detail, rule } = describe(error);
  return html`<div class="problem" role="alert">
    <strong>${summary}</strong>
    ${detail && html`<span lang="en">${detail}</span>`}
    ${rule && html`<small><b class="rule">${rule}</b> ${gist?.(rule)}</small>`}
  </div>`;
}

/** @param {Markup} message */
export function notify(message, forMs = NOTICE_MS) {
  const list = /** @type {HTMLElement} */ (document.getElementById("notices"));
  const notice = list.appendChild(document.createElement("div"));
  render(message, notice);
  notice.onclick = () => notice.remove();
  setTimeout(() => notice.remove(), forMs);
  // Showing it anew puts it above any dialog that has opened since.
  list.togglePopover(false);
  list.togglePopover(true);
}

/** For work that a button starts: a failure is shown, never lost. @param {() => unknown} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    notifyProblem(error);
  }
}

/** @param {unknown} error */
export function notifyProblem(error) {
  notify(html`<${ProblemText} error=${error} />`, PROBLEM_MS);
}
