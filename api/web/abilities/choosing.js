// A dialog in which to find one thing in a long list.

import { TextInput } from "../forms/inputs.js";
import { openDialog } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @typedef {{id: string, name: string, text?: string, tag?: string, keywords?: string[]}} Line */

const MAX_SHOWN = 100;

/**
 * Resolves with the line that is picked, or undefined.
 * @template {Line} T
 * @param {string} title @param {T[]} lines
 * @param {(typed: string) => T} [fromText] Makes a last line of what was searched for.
 * @returns {Promise<T | undefined>}
 */
export function choose(title, lines, fromText) {
  return openDialog(
    title,
    (close) => html`<${Finder} lines=${lines} fromText=${fromText} onPick=${close} />`,
  );
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

/** @param {{lines: Line[], fromText?: (typed: string) => Line, onPick: (line: Line) => void}} props */
function Finder({ lines, fromText, onPick }) {
  const [typed, setTyped] = useState("");
  const wanted = folded(typed.trim());
  const has = (/** @type {(string | undefined)[]} */ texts) =>
    texts.some((text) => folded(text ?? "").includes(wanted));
  const named = new Set(lines.filter(({ name, keywords = [] }) => has([name, ...keywords])));
  const found = [...named, ...lines.filter((line) => !named.has(line) && has([line.text]))];
  const shown = [...found.slice(0, MAX_SHOWN), ...(fromText && wanted ? [fromText(typed.trim())] : [])];
  // On a phone, a focused search field would bring up a keyboard over the list.
  const byTouch = matchMedia("(pointer: coarse)").matches;
  return html`${byTouch && html`<span class="unseen" tabindex="-1" autofocus />`}
    <${TextInput} type="search" maxlength="40" aria-label=${t("Search")} placeholder=${t("Search")}
      value=${typed} onChange=${setTyped} />
    <ul class="finder">
      ${shown.map(
        (line) => html`<li><button type="button" data-line=${line.id} onClick=${() => onPick(line)}>
        <span><strong>${line.name}</strong> ${line.tag && html`<span class="tag">${line.tag}</span>`}</span>
        <small>${line.text}</small>
      </button></li>`,
      )}
    </ul>
    ${shown.length === 0 && html`<p class="muted">${t("Nothing matches.")}</p>`}
    ${found.length > MAX_SHOWN && html`<p class="muted">${t("Search to see the other {count}.", { count: found.length - MAX_SHOWN })}</p>`}`;
}
