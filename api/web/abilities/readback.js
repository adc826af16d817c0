// Beside the editor: the ability as the server understands it, and its odds on a dummy.

import { Estimated, OddsLine } from "../acting/odds.js";
import { plainWords } from "../forms/faults.js";
import { Labelled, Select } from "../forms/inputs.js";
import { useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { abilitiesPath } from "./catalogue.js";

/** @import { Answer, Entry, LibraryEntry, Rules } from "../types.js" */
/** @typedef {Answer<"/v1/tables/{table}/abilities/{ruleset}/trial", "post">} Trial */
/** @typedef {{rules: Rules, section: string, entry: Entry | null}} Drafted `entry` is null while too little is filled in. */

const TYPING_PAUSE_MS = 350;

/** Posts the entry whenever it has stopped changing. @param {Drafted} drafted @param {string} route @param {Record<string, string | undefined>} [query] */
function usePosted({ rules, section, entry }, route, query) {
  const json = entry && { [section]: [{ ...entry, id: entry.id ?? "draft" }] };
  const { transport } = rules.session.ransen;
  return useLoad(
    (signal) =>
      json && transport.json("POST", abilitiesPath(rules, route), { json, query, repeatable: true, signal }),
    [JSON.stringify([json, query])],
    TYPING_PAUSE_MS,
  );
}

/** @param {Drafted & {onTakeApart?: (filledIn: Entry) => void}} props */
export function Readback({ onTakeApart, ...drafted }) {
  const { value, error, fresh } = usePosted(drafted, "readback");
  const [trying, setTrying] = useState(false);
  const read = drafted.entry && value?.entries[0];
  const sentences = read && [
    html`<p lang="en">${read.summary}</p>`,
    html`<p lang="ja">${read.summary_ja}</p>`,
  ];
  return html`<section class="picker readback" aria-label=${t("What it does")} aria-busy=${!fresh}>
    <h3>${t("What it does")}</h3>
    <div class="sentences" aria-live="polite">
      ${language() === "ja" ? sentences?.toReversed() : sentences}
      ${!drafted.entry && html`<p class="muted">${t("Fill it in, and it is read back here.")}</p>`}
      ${error && html`<p class="unfinished">${plainWords(error)}</p>`}
    </div>
    <div class="row">
      ${!trying && html`<button type="button" disabled=${!read} onClick=${() => setTrying(true)}>${t("Try it on a dummy")}</button>`}
      ${
        onTakeApart &&
        html`<button type="button" class="quiet" disabled=${!read || !fresh}
        onClick=${() => onTakeApart(read.entry)}>${t("Edit its parts")}</button>`
      }
    </div>
    ${trying && html`<${Dummy} ...${drafted} entry=${error ? null : drafted.entry} />`}
  </section>`;
}

/** @param {Drafted} drafted */
function Dummy(drafted) {
  const { session, id: ruleset } = drafted.rules;
  const [sheets, setSheets] = useState(/** @type {Record<string, string | undefined>} */ ({}));
  const library = useLoad(
    () => session.ransen.transport.json("GET", `${session.table.path}/library`, { query: { ruleset } }),
    [],
  );
  const { value, error } = usePosted(drafted, "trial", sheets);
  const trial = /** @type {Trial | null | undefined} */ (value);
  const choices = (library.value?.entries ?? []).map((/** @type {LibraryEntry} */ { id, name }) => ({
    value: id,
    label: name,
  }));
  /** @param {"user" | "dummy"} role @param {string} label */
  const sheetFor = (role, label) => html`<${Labelled} label=${label}>
    <${Select} choices=${choices} value=${sheets[role]}
      none=${!sheets[role] && trial ? t("{name} (sample)", { name: trial[role] }) : t("A sample sheet")}
      onChange=${(/** @type {string} */ id) => setSheets({ ...sheets, [role]: id || undefined })} />
  <//>`;
  return html`<div class="fields pairs">${sheetFor("user", t("Used by"))}${sheetFor("dummy", t("Dummy"))}</div>
    ${error && html`<p class="unfinished">${plainWords(error)}</p>`}
    ${trial?.outcomes.map((outcome) => html`<${Outcome} ...${outcome} />`)}
    ${trial?.outcomes.length === 0 && html`<p class="muted">${t("It changes the odds of no single action between these two.")}</p>`}`;
}

/** @param {Trial["outcomes"][number]} outcome */
function Outcome({ situation, figures, without }) {
  const titles = {
    use: t("When it is used"),
    attack: t("When its owner attacks"),
    spell: t("When its owner casts a spell"),
    defence: t("When the dummy attacks"),
  };
  /** @param {string} name @param {typeof figures} line */
  const row = (name, { odds, cost_mp: mp }) =>
    html`<${OddsLine} name=${[name, mp && `MP ${mp}`].filter(Boolean).join(" · ")} odds=${odds} />`;
  return html`<div class="outcome">
    <h3>${titles[situation]}</h3>
    ${row(without ? t("With it") : "", figures)}${without && row(t("Without it"), without)}
    <${Estimated} odds=${[figures.odds, without?.odds]} />
  </div>`;
}
