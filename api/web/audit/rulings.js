// The index of disputes, rulings and rewinds, the latest first.

import { Pending, useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { dateAndTime, language, t } from "../words/language.js";

/** @import { Markup, RulingEntry, Session } from "../types.js" */

const PAGE = 50;
const MAX_LINES = 6;

/**
 * @param {object} props
 * @param {Session} props.session
 * @param {{fight?: string, kind?: string}} props.query
 * @param {string} [props.stamp] The list is read again whenever this changes.
 * @param {(entry: RulingEntry) => Markup} props.uses The links or buttons beside an entry.
 */
export function Rulings({ session: { ransen, table }, query, stamp, uses }) {
  const [pages, setPages] = useState(1);
  async function read() {
    /** @type {{entries: RulingEntry[], next: string | null}} */
    const all = { entries: [], next: null };
    for (let count = 0; count < pages && (count === 0 || all.next !== null); count++) {
      const request = { query: { ...query, lang: language(), limit: PAGE, after: all.next } };
      const page = await ransen.transport.json("GET", `${table.path}/rulings`, request);
      all.entries.push(...page.entries);
      all.next = page.next;
    }
    return all;
  }
  const index = useLoad(read, [stamp, pages, query.kind, language()]);
  if (!index.value) return html`<${Pending} of=${index} />`;
  const { entries, next } = index.value;
  if (entries.length === 0) return html`<p class="muted">${t("None so far.")}</p>`;
  return html`<ul class="list rulings">${entries.map((entry) => html`<li>${wording(entry)}${uses(entry)}</li>`)}</ul>
    ${
      next !== null &&
      html`<button class="small"
      onClick=${() => setPages(pages + 1)}>${t("Earlier")}</button>`
    }`;
}

/** @param {RulingEntry} entry */
function wording({ kind, at, by, text, lines, notice, settlement, in_fork: inFork }) {
  const waiting = kind === "dispute" && !settlement;
  const what = waiting ? t("Open dispute") : label(kind);
  return html`<div class="grow">
    <p><span class=${waiting ? "tag strong" : "tag"}>${what}</span>
      ${inFork && html` <span class="tag">${label("fork")}</span>`} ${by.name}: ${text}
      <small class="muted when">${dateAndTime(at)}</small></p>
    ${outcome(lines, notice)}
    ${settlement && html`<p><span class="tag">${label(settlement.verdict)}</span> ${settlement.reason}</p>`}
    ${settlement && outcome(settlement.lines, null)}
  </div>`;
}

/** A long outcome is cut to its end, where the result is. @param {string[]} lines @param {string | null} notice */
function outcome(lines, notice) {
  const shown = lines.length > MAX_LINES ? ["…", ...lines.slice(-MAX_LINES)] : lines;
  if (shown.length === 0) return null;
  return html`<p class="muted lines">${shown.join(" ")} ${notice && html`<span class="tag notice">${notice}</span>`}</p>`;
}
