// Handing things over: text to paste, files to save, and files to read.

import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { openDialog } from "./dialog.js";
import { attempt, notify } from "./notices.js";

/** @import { Markup } from "../types.js" */

const REVOKE_AFTER_MS = 60_000;

/** A page served over plain HTTP has no clipboard, so there the text is shown instead. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(t("Copied."));
  } catch {
    await openDialog(t("Copy this"), () => html`<${Copyable} text=${text} />`);
  }
}

/** @param {{text: string}} props */
export function Copyable({ text }) {
  const select = (/** @type {{currentTarget: HTMLInputElement}} */ event) => event.currentTarget.select();
  return html`<div class="row copyable">
    <input readonly value=${text} aria-label=${t("Text to copy")} onFocus=${select} />
    ${
      navigator.clipboard &&
      html`<button type="button"
      onClick=${() => copy(text)}>${t("Copy")}</button>`
    }
  </div>`;
}

/** @param {Blob} file @param {string} name */
export function save(file, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}

/**
 * Give `onFile` for one file, or `onFiles` to let several be chosen.
 * @param {{onFile?: (file: File) => unknown, onFiles?: (files: File[]) => unknown, accept?: string, children?: Markup}} props */
export function FileButton({ onFile, onFiles, accept, children }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function chosen({ currentTarget: input }) {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) attempt(() => (onFiles ? onFiles(files) : onFile?.(files[0])));
  }
  return html`<label class="button">
    ${children}<input class="unseen" type="file" multiple=${!!onFiles} accept=${accept} onChange=${chosen} />
  </label>`;
}
