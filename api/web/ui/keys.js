// Shortcuts, which give way to typing and to dialogs.

import { useLayoutEffect } from "../vendor/libraries.js";

/** @param {Record<string, (() => unknown) | false | null | undefined>} shortcuts By `KeyboardEvent.key`. */
export function useKeys(shortcuts) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const shortcut = shortcuts[event.key];
      if (!shortcut || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.repeat && event.key !== "," && event.key !== ".") return;
      if (document.querySelector("dialog[open]") || takenBy(/** @type {Element} */ (event.target), event.key))
        return;
      event.preventDefault();
      shortcut();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** @param {Element} target @param {string} key */
function takenBy(target, key) {
  if (key === "Escape") return false;
  if (key === "Enter" && target.matches("button, a, summary")) return true;
  return target.matches("input:not([type=checkbox], [type=range]), select, textarea");
}
