// Importing sheets and maps from other tools. The server reads the file, and asks for what it lacks.

import { Labelled, Select, TextInput } from "../forms/inputs.js";
import { button } from "../ui/button.js";
import { Form, openDialog } from "../ui/dialog.js";
import { FileButton } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";

/** @import { GridMap, Session, Sheet, Words } from "../types.js" */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {Words} text
 * @property {"number" | "text" | "choice"} kind
 * @property {boolean} required
 * @property {{value: string, text: Words}[]} choices
 * @property {string | null} suggestion
 * @property {string | null} answer
 * @property {Words | null} problem
 */
/**
 * @typedef {object} Report
 * @property {boolean} ready
 * @property {Question[]} questions
 * @property {{kind: "left_out" | "assumed", subject: string, text: Words}[]} notes
 * @property {Sheet[]} sheets
 * @property {GridMap | null} map
 * @property {string[]} saved
 */
/** @typedef {{session: Session, ruleset: string, onDone: (report: Report) => void}} Importing */

/** @param {Importing} props */
export function ImportButton(props) {
  const title = t("Import");
  return button(`${title}…`, () =>
    openDialog(title, (close) => html`<${Import} ...${props} close=${close} />`),
  );
}

/** @param {Importing & {close: () => void}} props */
function Import({ session, ruleset, onDone, close }) {
  const [read, setRead] = useState(/** @type {{file: Blob, report: Report} | null} */ (null));
  const [typed, setTyped] = useState(/** @type {Record<string, string>} */ ({}));
  const answerTo = (/** @type {Question} */ { id, answer, suggestion }) =>
    typed[id] ?? answer ?? suggestion ?? "";
  /** @param {Blob} file @param {Question[]} questions @param {boolean} save @returns {Promise<Report>} */
  async function send(file, questions, save) {
    const answers = questions
      .map((question) => [question.id, answerTo(question)])
      .filter(([, answer]) => answer);
    const query = { ruleset, save, answers: JSON.stringify(Object.fromEntries(answers)) };
    const report = await session.ransen.transport.json("POST", `${session.table.path}/files`, {
      file,
      query,
    });
    setRead({ file, report });
    setTyped({});
    return report;
  }
  if (!read) return html`<${Source} onFile=${(/** @type {Blob} */ file) => send(file, [], false)} />`;
  const { file, report } = read;
  // Nothing is kept until the report on these very answers has been shown.
  const settled = report.ready && Object.keys(typed).length === 0;
  async function submit() {
    const next = await send(file, report.questions, settled);
    if (!settled || !next.ready) return;
    onDone(next);
    close();
  }
  /** @param {Question} question */
  const asked = (
    question,
  ) => html`<${Asked} key=${question.id} question=${question} value=${answerTo(question)}
    onChange=${(/** @type {string} */ answer) => setTyped({ ...typed, [question.id]: answer })} />`;
  const optional = report.questions.filter(({ required }) => !required);
  return html`<${Form} action=${settled ? t("Import") : t("Continue")} onSubmit=${submit}>
    ${report.questions.filter(({ required }) => required).map(asked)}
    ${
      optional.length > 0 &&
      html`<details class="group" open=${optional.some(({ problem }) => problem) || undefined}>
      <summary>${t("More")}</summary>${optional.map(asked)}
    </details>`
    }
    <${Findings} report=${report} />
  <//>`;
}

/** @param {{onFile: (file: Blob) => Promise<unknown>}} props */
function Source({ onFile }) {
  const [text, setText] = useState("");
  const type = (/** @type {{currentTarget: HTMLTextAreaElement}} */ event) =>
    setText(event.currentTarget.value);
  return html`<${Form} action=${t("Read the text")} onSubmit=${() => onFile(new Blob([text]))}>
    <p>${t("ytsheet2 JSON, a Udonarium piece or room, or a Universal VTT map.")}</p>
    <div><${FileButton} onFile=${onFile}>${t("Choose a file…")}<//></div>
    <${Labelled} label=${t("Or paste it")}><textarea required rows="4" value=${text}
      onInput=${type} /><//>
  <//>`;
}

/** @param {{question: Question, value: string, onChange: (answer: string) => void}} props */
function Asked({ question: { text, kind, required, choices, problem }, value, onChange }) {
  const worded = choices.map((choice) => ({ value: choice.value, label: choice.text[language()] }));
  const shared = { required, value, onChange };
  return html`<${Labelled} required=${required} label=${text[language()]}>
    ${
      kind === "choice"
        ? html`<${Select} ...${shared} none="—" choices=${worded} />`
        : html`<${TextInput}
      ...${shared} suggestions=${worded} />`
    }
    ${problem && html`<small class="problem">${problem[language()]}</small>`}
  <//>`;
}

/** @param {{report: Report}} props */
function Findings({ report: { sheets, map, notes } }) {
  const found = [
    ...sheets.map(({ name, id }) => name || id),
    map && t("a map of {width} × {height}", { width: map.width, height: map.height }),
  ];
  const kinds = { left_out: t("left out"), assumed: t("assumed") };
  return html`${found.some(Boolean) && html`<p class="held">✓ ${found.filter(Boolean).join(t(", "))}</p>`}
    <ul class="findings">
      ${notes.map(
        ({ kind, subject, text }) => html`<li>
        <span class="tag">${kinds[kind]}</span> ${subject && `${subject}: `}${text[language()]}
      </li>`,
      )}
    </ul>`;
}
