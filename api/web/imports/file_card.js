// One file in the import dialog: its questions, what it holds, and what was assumed or left out.

import { Badge } from "../board/tokens.js";
import { Labelled, Select, TextInput } from "../forms/inputs.js";
import { ProblemText } from "../ui/notices.js";
import { html } from "../vendor/libraries.js";
import { hpOnSheet } from "../words/labels.js";
import { language, t } from "../words/language.js";
import { asksForPowerRow } from "./reading.js";
import { Abilities, Changes } from "./review.js";

/** @import { Markup, Sheet } from "../types.js" */
/** @import { Answers, Question, Reading, Report } from "./reading.js" */

/** @param {{reading: Reading, onRemove: () => void, children?: Markup}} props */
export function FileCard({ reading: { file, kind, error }, onRemove, children }) {
  const loaded = kind === "loaded";
  return html`<section class="file" aria-label=${file.name}>
    <header>
      <h3>${file.name}</h3>
      ${!loaded && html`<button type="button" class="quiet small" onClick=${onRemove}>${t("Leave out")}</button>`}
    </header>
    <${ProblemText} error=${error} />
    ${loaded && html`<p class="held">✓ ${t("{name} is loaded.", { name: file.name })}</p>`}
    ${kind === "log" && html`<p class="held">✓ ${t("A fight's log. It becomes a fight of its own.")}</p>`}
    ${children}
  </section>`;
}

/** @param {{report: Report, typed: Answers, isGm: boolean, onChange: (typed: Answers) => void}} props */
export function Questions({ report, typed, isGm, onChange }) {
  const questions = report.questions.filter((it) => !it.ability && (isGm || !asksForPowerRow(it)));
  /** @param {Question} question */
  function field(question) {
    const { id, answer, suggestion } = question;
    return html`<${Answer} key=${id} question=${question} value=${typed[id] ?? answer ?? suggestion ?? ""}
      onChange=${(/** @type {string} */ text) => onChange({ ...typed, [id]: text })} />`;
  }
  // Which side each piece of a room is on, and a monster's shards, matter too much to be folded away.
  const inSight = questions.filter(({ id, required }) => required || /(^|\.)shards$|\.side$/.test(id));
  const folded = questions.filter((question) => !inSight.includes(question));
  const advice = t("Drop your power table's CSV here, and no power row need be typed.");
  return html`${questions.some(asksForPowerRow) && html`<p class="callout">${advice}</p>`}
    <div class="fields questions">${inSight.map(field)}</div>
    ${
      folded.length > 0 &&
      html`<details class="group" open=${folded.some(({ problem }) => problem) || undefined}>
      <summary>${t("More")}</summary><div class="fields questions">${folded.map(field)}</div>
    </details>`
    }`;
}

/** @param {{question: Question, value: string, onChange: (answer: string) => void}} props */
export function Answer({ question: { text, kind, required, choices, problem }, value, onChange }) {
  const worded = choices.map((choice) => ({ value: choice.value, label: choice.text[language()] }));
  const shared = { required, value, onChange };
  const input =
    kind === "choice"
      ? html`<${Select} ...${shared} none="—" choices=${worded} />`
      : html`<${TextInput} ...${shared} suggestions=${worded} />`;
  return html`<${Labelled} required=${required} label=${text[language()]}>
    ${input}${problem && html`<small class="problem">${problem[language()]}</small>`}
  <//>`;
}

/**
 * @param {{report: Report, joining: ((sheet: Sheet) => Markup) | null, term: (word: string) => string}} props
 *   `joining` gives the controls beside a sheet that goes into a fight.
 */
export function Contents({ report: { sheets, map, notes, abilities, changes }, joining, term }) {
  const kinds = { left_out: t("left out"), assumed: t("assumed") };
  // A new sheet and its abilities are listed already.
  const telling = changes.filter(
    ({ kind, section }) => sheets.length === 0 || (section === "library" && kind !== "added"),
  );
  return html`${map && html`<p class="held">✓ ${t("a map of {width} × {height}", map)}</p>`}
    <ul class="sheets">
      ${sheets.map(
        (sheet) => html`<li key=${sheet.id}>
        <${Badge} combatant=${{ state: "active", ...sheet, name: sheet.name || sheet.id }} />
        <span class="grow">${sheet.name || sheet.id} <small class="muted">${hpOnSheet(sheet)}</small></span>
        ${joining?.(sheet)}
      </li>`,
      )}
    </ul>
    <${Changes} changes=${telling} term=${term} />
    <${Abilities} abilities=${abilities} />
    <ul class="findings">
      ${notes.map(
        ({ kind, subject, text }) => html`<li>
        <span class="tag">${kinds[kind]}</span> ${subject && `${subject}: `}${text[language()]}
      </li>`,
      )}
    </ul>`;
}
