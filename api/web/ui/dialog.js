// Modal dialogs. The browser's own element keeps the focus inside, and closes on Escape.

import { html, render, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { ProblemText } from "./notices.js";

/** @import { Markup } from "../types.js" */

const UNSAVED = "dialog form[data-unsaved]";

addEventListener("beforeunload", (event) => document.querySelector(UNSAVED) && event.preventDefault());

/**
 * Resolves with what `close` is given, or with undefined if it is dismissed. Dismissing a dialog whose form
 * has unsaved input asks first.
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
    /** @param {Event} event */
    async function dismiss(event) {
      event.preventDefault();
      if (!dialog.querySelector(UNSAVED) || (await mayDiscard())) close();
    }
    dialog.onclose = () => close();
    dialog.oncancel = (event) => event.target === dialog && dismiss(event);
    // Chrome lets a page stop only the first `cancel` in a row, so Escape is handled before it becomes one.
    dialog.onkeydown = (event) => {
      if (event.key === "Escape" && !event.isComposing) dismiss(event);
    };
    const cross = html`<button class="quiet" aria-label=${t("Close")} onClick=${dismiss}>✕</button>`;
    render(html`<header><h2>${title}</h2>${cross}</header><div class="body">${body(close)}</div>`, dialog);
    dialog.showModal();
    const first =
      dialog.querySelector(".body [autofocus]") ?? dialog.querySelector(".body :is(input, select, textarea)");
    if (first instanceof HTMLElement) first.focus();
  });
}

/** Asks whether to throw away unsaved work. Escape and Enter both keep it. @returns {Promise<boolean | undefined>} */
export function mayDiscard() {
  return openDialog(
    t("Discard your changes?"),
    (close) => html`<footer>
      <button onClick=${() => close(true)}>${t("Discard")}</button>
      <button class="primary" autofocus onClick=${() => close(false)}>${t("Keep editing")}</button>
    </footer>`,
  );
}

/**
 * A form that stays as it was typed, and says why, when `onSubmit` fails.
 * @param {{action: string, onSubmit: () => unknown, children?: Markup, beside?: Markup}} props
 */
export function Form({ action, onSubmit, children, beside }) {
  const [busy, setBusy] = useState(false);
  const [unsaved, setUnsaved] = useState(false);
  const [error, setError] = useState(/** @type {unknown} */ (null));
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(null);
    try {
      await onSubmit();
      setUnsaved(false);
    } catch (failure) {
      setError(failure);
    }
    setBusy(false);
  }
  return html`<form onSubmit=${submit} onInvalidCapture=${unfold} onInput=${() => setUnsaved(true)}
    data-unsaved=${unsaved || undefined}>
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
