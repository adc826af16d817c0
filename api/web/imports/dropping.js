// Files dropped anywhere on the page go to whatever asked for them last: a screen, or a dialog above it.

import { attempt } from "../ui/notices.js";
import { useEffect, useRef } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @typedef {(files: File[], event: DragEvent) => unknown} OnFiles */

/** @type {{current: OnFiles | null, dialogs: number}[]} */
const receivers = [];
const openDialogs = () => document.querySelectorAll("dialog[open]").length;

/** @param {OnFiles | null} onFiles Null while files are not wanted. @param {boolean} [inDialog] */
export function useDroppedFiles(onFiles, inDialog = false) {
  const receiver = useRef({ current: onFiles, dialogs: 0 }).current;
  receiver.current = onFiles;
  useEffect(() => {
    receiver.dialogs = inDialog ? openDialogs() : 0;
    receivers.push(receiver);
    return () => void receivers.splice(receivers.indexOf(receiver), 1);
  }, []);
}

/** Nothing under an open dialog takes files. */
function uppermost() {
  return receivers.findLast(({ dialogs }) => dialogs === openDialogs())?.current;
}

/** @param {DragEvent} event */
function carriesFiles(event) {
  return event.dataTransfer?.types.includes("Files");
}

// Left to itself, the browser would leave the page to show the file.
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  if (uppermost()) document.body.dataset.dropping = t("Drop sheets, rooms, maps or pictures");
});
addEventListener("dragleave", (event) => {
  if (event.relatedTarget === null) delete document.body.dataset.dropping;
});
addEventListener("drop", (event) => {
  delete document.body.dataset.dropping;
  if (!carriesFiles(event)) return;
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) attempt(() => uppermost()?.(files, event));
});
