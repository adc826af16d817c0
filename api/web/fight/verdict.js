// Announces the GM's verdict on a dispute to the rest of the table.

import { explain } from "../audit/explanation.js";
import { useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";

/** @import { Commit, Scene } from "../types.js" */

/** The version of the verdict to announce, or 0. An undo can take it back. @param {number} earlier @param {Commit} commit */
export function verdictAfter(earlier, { events, version }) {
  if (events.some(({ type }) => type === "DisputeSettled")) return version;
  return events.some(({ type }) => type === "DisputeReopened") ? 0 : earlier;
}

/** @param {{scene: Scene, version: number}} props */
export function Verdict({ scene, version }) {
  const [dismissed, dismiss] = useState(0);
  const wanted = version > dismissed && !scene.session.isGm;
  const { value, fresh } = useLoad(
    () => (wanted ? scene.fight.log({ after: version - 1, limit: 1, lang: language() }) : null),
    [wanted, version, language()],
  );
  if (!fresh || !value) return null;
  return html`<p class="row">
    <span class="grow">${value.entries[0]?.lines[0]}</span>
    <button class="small" onClick=${() => explain(scene, version)}>${t("Read all")}</button>
    <button class="small" onClick=${() => dismiss(version)}>${t("Got it")}</button>
  </p>`;
}
