// Modal dialogs. The browser's own element keeps the focus inside, and closes on Escape.

import { mark, refusalFault, summary, typingFault, unmark } from "../forms/faults.js";
import { html, render, useEffect, useRef, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { ProblemText } from "./notices.js";

/** @import { Fault } from "../forms/faults.js" */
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
      dialog.querySelector(".body [autofocus]") ??
      dialog.querySelector(".body :is(input:not([type=file]), select, textarea)");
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
 * @typedef {object} FormProps
 * @property {string} action
 * @property {() => unknown} onSubmit
 * @property {Markup} [children]
 * @property {Markup} [beside] More for the foot of the form.
 * @property {boolean} [changed] Whether it has unsaved changes that were not typed, such as picks on a board.
 * @property {unknown} [error] A refusal to show from the start.
 * @property {(error: unknown) => Markup} [remedy] A way to put an error right, shown under it.
 */

/** A form that stays as it was typed when `onSubmit` fails, says why, and marks the field. @param {FormProps} props */
export function Form({ action, onSubmit, children, beside, changed, error: given, remedy }) {
  const element = useRef(/** @type {HTMLFormElement | null} */ (null));
  const marked = useRef(false);
  const [busy, setBusy] = useState(false);
  const [unsaved, setUnsaved] = useState(false);
  const [error, setError] = useState(/** @type {unknown} */ (null));
  /** @param {Fault | null} fault @param {unknown} [failure] */
  function show(fault, failure) {
    if (fault) mark(fault);
    marked.current = fault !== null;
    setError(fault ? new Error(summary(fault)) : failure);
  }
  useEffect(() => void (given && element.current && show(refusalFault(element.current, given), given)), []);
  function onInput() {
    setUnsaved(true);
    // A marked field loses its mark when it is changed, and its message goes with it.
    if (marked.current && !element.current?.querySelector("[data-fault]")) show(null, null);
  }
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    const form = event.currentTarget;
    unmark(form);
    const fault = typingFault(form);
    if (fault) return show(fault);
    setBusy(true);
    show(null, null);
    try {
      await onSubmit();
      setUnsaved(false);
    } catch (failure) {
      show(refusalFault(form, failure), failure);
    }
    setBusy(false);
  }
  return html`<form ref=${element} novalidate onSubmit=${submit} onInput=${onInput}
    data-unsaved=${unsaved || changed || undefined}>
    ${children}
    <footer>
      <${ProblemText} error=${error} />
      ${remedy?.(error)}${beside}
      <button class="primary" aria-busy=${busy}>${action}</button>
    </footer>
  </form>`;
}

/**
 * Asks before what cannot be undone.
 * @param {string} action @param {string} warning @param {() => unknown} work @param {Markup} [more] Shown under the warning.
 */
export function confirmFirst(action, warning, work, more) {
  return openDialog(action, (close) => {
    const submit = async () => close(await work());
    return html`<${Form} action=${action} onSubmit=${submit}><p>${warning}</p>${more}<//>`;
  });
}
