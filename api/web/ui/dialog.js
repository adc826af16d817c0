// Modal dialogs. The browser's own element keeps the focus inside, and closes on Escape.

import { html, render, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { ProblemText } from "./notices.js";

/** @import { Markup } from "../types.js" */

/**
 * Resolves with what `close` is given, or with undefined if it is dismissed.
 * @template T
 * @param {string} title @param {(close: (result?: T) => void) => Markup} body
 * @returns {Promise<T | undefined>}
 */
export function openDialog(title, body, size = "") {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = size;
  dialog.ariaLabel = title;
  return new Promise((resolve) => {
    /** @param {T} [result] */
    function close(result) {
      resolve(result);
      dialog.close();
      render(null, dialog);
      dialog.remove();
    }
    dialog.onclose = () => close();
    const dismiss = html`<button class="quiet" aria-label=${t("Close", "閉じる")}
      onClick=${() => close()}>✕</button>`;
    render(html`<header><h2>${title}</h2>${dismiss}</header><div class="body">${body(close)}</div>`, dialog);
    dialog.showModal();
    const first =
      dialog.querySelector(".body [autofocus]") ?? dialog.querySelector(".body :is(input, select, textarea)");
    if (first instanceof HTMLElement) first.focus();
  });
}

/**
 * A form that stays as it was typed, and says why, when `onSubmit` fails.
 * @param {{action: string, onSubmit: () => unknown, children?: Markup, beside?: Markup}} props
 */
export function Form({ action, onSubmit, children, beside }) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState(/** @type {unknown} */ (null));
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(null);
    try {
      await onSubmit();
    } catch (failure) {
      setError(failure);
    }
    setBusy(false);
  }
  return html`<form onSubmit=${submit} onInvalidCapture=${unfold}>
    ${children}
    <footer>
      <${ProblemText} error=${error} />
      ${beside}
      <button class="primary" aria-busy=${busy}>${action}</button>
    </footer>
  </form>`;
}

/** The browser cannot point at a wrong field that is folded away. @param {Event} event */
function unfold({ target }) {
  let fold = /** @type {Element} */ (target).closest("details");
  for (; fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

/**
 * Asks before what cannot be undone.
 * @param {string} action @param {string} warning @param {() => unknown} work
 */
export function confirmFirst(action, warning, work) {
  return openDialog(action, (close) => {
    const submit = async () => close(await work());
    return html`<${Form} action=${action} onSubmit=${submit}><p>${warning}</p><//>`;
  });
}
