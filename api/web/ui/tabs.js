// A row of tabs, with the arrow keys.

import { html } from "../vendor/libraries.js";

/** @import { Choice } from "../types.js" */

/** @param {{tabs: Choice[], current: string, onPick: (tab: string) => void}} props */
export function Tabs({ tabs, current, onPick }) {
  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
  function step(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by === undefined) return;
    const place = (tabs.findIndex((tab) => tab.value === current) + by + tabs.length) % tabs.length;
    onPick(tabs[place].value);
    /** @type {HTMLElement} */ (event.currentTarget.children[place]).focus();
  }
  return html`<div class="tabs" role="tablist" onKeyDown=${step}>
    ${tabs.map(({ value, label }) => {
      const chosen = value === current;
      return html`<button type="button" role="tab" aria-selected=${chosen} tabindex=${chosen ? 0 : -1}
        onClick=${() => onPick(value)}>${label}</button>`;
    })}
  </div>`;
}
