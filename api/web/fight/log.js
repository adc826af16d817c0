// The fight in plain words, the latest first. A line opens its explanation.

import { explain } from "../audit/explanation.js";
import { SCRUB_PAUSE_MS } from "../combatants/roster.js";
import { Pending, useLoad } from "../ui/loading.js";
import { html, useMemo, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { language, t } from "../words/language.js";
import { applyRoll, FreeRoll } from "./free_roll.js";

/** @import { Fight, LogEntry, Scene } from "../types.js" */

const PHONE = "(max-width: 860px)";
const PAGE = 40;
// A long entry loses lines from its middle, since its outcome comes last.
const FIRST_LINES = 3;
const LAST_LINES = 9;
// The new result of a redo comes before the actions that it plays again.
const FIRST_LINES_OF_A_REDO = 15;

/**
 * @param {Fight} fight @param {Map<number, LogEntry>} known Each entry is read once, until a correction comes.
 * @param {number} last @param {number} count @returns {Promise<LogEntry[]>}
 */
async function entriesUpTo(fight, known, last, count) {
  const versions = Array.from({ length: Math.min(count, last) }, (_, back) => last - back);
  for (const version of versions.toReversed()) {
    if (known.has(version)) continue;
    const { entries } = await fight.log({ after: version - 1, limit: 2 * PAGE, lang: language() });
    // A rewind or a verdict changes the notices of earlier entries, so those are read again.
    const revised = entries.some(({ mark }) => mark === "rewind" || mark === "verdict");
    if (revised && known.size > 0 && version > Math.max(...known.keys())) {
      known.clear();
      return entriesUpTo(fight, known, last, count);
    }
    for (const entry of entries) known.set(entry.version, entry);
  }
  return versions.flatMap((version) => known.get(version) ?? []);
}

/** @param {{scene: Scene}} props */
export function Log({ scene }) {
  const { fight, view, head, live, session } = scene;
  const [count, setCount] = useState(PAGE);
  const known = useMemo(() => new Map(), [language(), head.disclosed]);
  const pause = live || known.has(view.version) ? 0 : SCRUB_PAUSE_MS;
  const log = useLoad(
    () => entriesUpTo(fight, known, view.version, count),
    [view.version, count, known],
    pause,
  );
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
function wording({ version, headline, mark, notice, lines }) {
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

/** What has just happened, for a phone, where the log lies below the screen. @param {{scene: Scene}} props */
export function LatestResult({ scene: { fight, live, playVersion } }) {
  const wanted = live && matchMedia(PHONE).matches;
  const query = { after: playVersion - 1, limit: 1, lang: language() };
  const { value, fresh } = useLoad(
    () => (wanted ? fight.log(query) : null),
    [wanted, playVersion, language()],
  );
  const lines = (fresh && value?.entries[0]?.lines) || [];
  return wanted && html`<div class="latest"><p>${lines.slice(-LAST_LINES).join(" ")}</p></div>`;
}
