// What a rewind or a redo would do, shown to the GM before it is confirmed.

import { Pending, useLoad } from "../ui/loading.js";
import { ProblemText } from "../ui/notices.js";
import { html } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";

/** @import { Loaded } from "../ui/loading.js" */
/** @import { Command, CorrectionPreview, Scene } from "../types.js" */

const TYPING_PAUSE_MS = 250;

/** @param {Scene} scene @param {Command | null} command @returns {Loaded<CorrectionPreview | null>} */
export function usePreview({ fight }, command) {
  return useLoad(
    (signal) => command && fight.previewCorrection(command, language(), signal),
    [JSON.stringify(command)],
    TYPING_PAUSE_MS,
  );
}

/** @param {{loaded: Loaded<CorrectionPreview | null>}} props */
export function Preview({ loaded }) {
  if (loaded.error)
    return html`<section class="correction"><${ProblemText} error=${loaded.error} /></section>`;
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const { lines, changes, new_roll: roll, replayed_after_roll: later } = loaded.value;
  return html`<section class="correction" aria-live="polite" aria-busy=${!loaded.fresh}>
    <${Discarded} preview=${loaded.value} />
    ${roll && html`<p class="warning">${t("What happens next depends on a new roll ({roll}).", { roll })}</p>`}
    ${
      later.length > 0
        ? html`<p>${t("Lines of the log that are played again after that roll, as far as they stay legal: {count}", { count: later.length })}</p>`
        : html`<${Changes} changes=${changes} upToRoll=${Boolean(roll)} />`
    }
    <h3>${roll ? t("The new result, up to that roll") : t("The new result")}</h3>
    <ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
  </section>`;
}

/** @param {{changes: CorrectionPreview["changes"], upToRoll: boolean}} props */
function Changes({ changes, upToRoll }) {
  return html`<h3>${upToRoll ? t("Compared with now, up to that roll") : t("Compared with now")}</h3>
    <ul>${changes.map(({ text }) => html`<li>${text}</li>`)}</ul>
    ${changes.length === 0 && html`<p class="muted">${t("No combatant changes.")}</p>`}`;
}

/** @param {{preview: CorrectionPreview}} props */
function Discarded({ preview: { undone: count, undone_entries: entries } }) {
  if (count === 0) return null;
  return html`<details class="discarded" open=${count <= 5}>
    <summary>${t("Lines of the log that will be undone: {count}", { count })}</summary>
    <ul>${entries.map(
      ({ version, headline, lines }) =>
        html`<li><strong>#${version} ${headline}</strong> ${lines.join(" ")}</li>`,
    )}</ul>
  </details>`;
}
