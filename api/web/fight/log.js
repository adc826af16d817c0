// The fight in plain words, the latest first. A line opens its explanation.

import { explain } from "../audit/explanation.js";
import { Pending } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { useEntries } from "./entries.js";
import { applyRoll, FreeRoll } from "./free_roll.js";

/** @import { LogEntry, Scene } from "../types.js" */

const PAGE = 40;
// A long entry loses lines from its middle, since its outcome comes last.
const FIRST_LINES = 3;
const LAST_LINES = 9;
// The new result of a redo comes before the actions that it plays again.
const FIRST_LINES_OF_A_REDO = 15;

/** @param {{scene: Scene}} props */
export function Log({ scene }) {
  const { view, head, live, session } = scene;
  const [count, setCount] = useState(PAGE);
  const log = useEntries(scene, count);
  if (!log.value) return html`<${Pending} of=${log} />`;
  const rolls = live && head.status !== "closed" && session.me.role !== "spectator";
  const earlier = () => setCount(count + 2 * PAGE);
  // A player also gets the commits that only the GM can read.
  const entries = log.value.filter(({ lines }) => session.isGm || lines.length > 0);
  return html`${rolls && html`<${FreeRoll} scene=${scene} />`}
    <ol class="log" role="log">
      ${entries.map(
        (entry) => html`<li key=${entry.version} class=${entry.rewound_by ? "rewound" : entry.mark}
        data-entry=${entry.version}>
        <button onClick=${() => explain(scene, entry.version)}>${wording(entry)}</button>
        ${rolls && session.isGm && applying(scene, entry)}
      </li>`,
      )}
    </ol>
    ${count < view.version && html`<button class="small" onClick=${earlier}>${t("Earlier")}</button>`}`;
}

/** @param {Scene} scene @param {LogEntry} entry */
function applying(scene, { version, total }) {
  if (typeof total !== "number" || total <= 0) return null;
  const open = () => applyRoll(scene, version, total);
  return html`<button class="small apply" onClick=${open}>${t("Apply {total}", { total })}</button>`;
}

/** @param {LogEntry} entry */
export function wording({ version, headline, mark, notice, lines }) {
  const first = mark === "rewind" || mark === "verdict" ? FIRST_LINES_OF_A_REDO : FIRST_LINES;
  const more = lines.length - first - LAST_LINES;
  const gap = t("… {more} more lines …", { more });
  const shown = more > 1 ? lines.toSpliced(first, more, gap) : lines;
  return html`<span class="head">
      <strong>${headline}</strong>${mark && html`<span class="tag">${label(mark)}</span>`}
      ${notice && html`<span class="tag notice">${notice}</span>`}<small>#${version}</small>
    </span>
    ${shown.map((line) => html`<span>${line}</span>`)}`;
}
