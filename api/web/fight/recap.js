// The news in a few lines under the board, for a phone, where the log lies below the screen.

import { explain } from "../audit/explanation.js";
import { openDialog } from "../ui/dialog.js";
import { html, useLayoutEffect, useRef } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { wording } from "./log.js";

/** @import { LogEntry, Scene } from "../types.js" */
/** @import { News } from "./news.js" */

/** Pressing it opens all of the news. @param {{scene: Scene, news?: News}} props */
export function Recap({ scene, news }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    fit(element);
    const observer = new ResizeObserver(() => fit(element));
    observer.observe(element);
    return () => observer.disconnect();
  }, [news]);
  if (!news?.entries.length) return html`<div class="recap" />`;
  const title = scene.live ? t("Since you last acted") : t("Log");
  const open = () => openDialog(title, () => inFull(scene, news.entries));
  const lines = (/** @type {string[]} */ texts, /** @type {string} */ kind) =>
    texts.map((text) => html`<span class=${kind}>${text} </span>`);
  return html`<button class="recap" ref=${box} aria-haspopup="dialog" onClick=${open}>
    <span>
      ${lines(news.changes, "changes")}${lines(news.own, "own")}${lines(news.rest, "rest")}
      <span class="more">${t("Read all")} ›</span>
    </span>
  </button>`;
}

/**
 * Hides whole lines until the others fit: those about others before one's own, and the oldest first.
 * @param {HTMLElement} box
 */
function fit(box) {
  const text = /** @type {HTMLElement} */ (box.firstElementChild);
  const all = (/** @type {string} */ kind) => [...text.querySelectorAll(`.${kind}`)];
  const byWorth = [...all("changes"), ...all("own").toReversed(), ...all("rest").toReversed()];
  const more = all("more")[0];
  const fits = () => text.offsetHeight <= box.clientHeight;
  for (const line of byWorth) line.toggleAttribute("hidden", false);
  more.toggleAttribute("hidden", true);
  if (fits()) return;
  more.toggleAttribute("hidden", false);
  for (const line of byWorth) line.toggleAttribute("hidden", true);
  for (const line of byWorth) {
    line.toggleAttribute("hidden", false);
    if (!fits()) return void line.toggleAttribute("hidden", true);
  }
}

/** @param {Scene} scene @param {LogEntry[]} entries */
function inFull(scene, entries) {
  return html`<ol class="log">
    ${entries.map(
      (entry) => html`<li class=${entry.rewound_by ? "rewound" : entry.mark}>
      <button onClick=${() => explain(scene, entry.version)}>${wording(entry)}</button>
    </li>`,
    )}
  </ol>`;
}
