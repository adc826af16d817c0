// Bringing combatants into a fight: a new sheet, copies from the library, or files.

import { Checkbox, NumberInput } from "../forms/inputs.js";
import { ImportButton, importFiles } from "../imports/dialog.js";
import { useDroppedFiles } from "../imports/dropping.js";
import { editEntry, ownerTag, readLibrary, SheetRow, saveToLibrary } from "../sheets/library.js";
import { button } from "../ui/button.js";
import { Form, openDialog } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { sampleFight } from "../words/vocabulary.js";
import { editUnfit, joinAll } from "./newcomers.js";
import { Placement, startingCells } from "./placement.js";

/** @import { LibraryEntry, Scene, Sheet } from "../types.js" */
/** @import { Starts } from "./placement.js" */

/** @param {Scene} scene @param {string} [entry] A library entry that is picked from the start. */
export function addCombatants(scene, entry) {
  return openDialog(
    t("Add combatants"),
    (close) => html`<${Adding} scene=${scene} entry=${entry} close=${close} />`,
  );
}

/** @param {{scene: Scene, entry?: string, close: () => void}} props */
function Adding({ scene, entry, close }) {
  const { session, rules, head } = scene;
  const library = useLoad(() => readLibrary(session, rules.id), []);
  const [counts, setCounts] = useState(
    /** @type {Record<string, number | undefined>} */ (entry ? { [entry]: 1 } : {}),
  );
  const [hidden, setHidden] = useState(false);
  const [moved, setMoved] = useState(/** @type {Starts} */ ({}));
  const [joined] = useState(new Map());
  const entries = library.value ?? [];
  const picked = entries.filter(({ id }) => counts[id]);
  const starts = { ...startingCells(head.map), ...moved };
  const importing = { session, scene, ruleset: rules.id, hidden };
  useDroppedFiles(async (files) => (await importFiles({ ...importing, files })) && close(), true);

  /** @param {LibraryEntry} [existing] */
  async function edit(existing) {
    const saved = await editEntry(session, rules, existing);
    if (saved && !existing) setCounts((before) => ({ ...before, [saved.id]: 1 }));
    library.reload();
  }
  async function keepSamples() {
    for (const sheet of sampleFight(rules).combatants ?? [])
      await saveToLibrary(session, rules.id, /** @type {Sheet} */ (sheet));
    library.reload();
  }
  async function join() {
    if (picked.length === 0) throw new Error(t("Say how many of each."));
    const picks = picked.map(({ id, sheet }) => ({
      entry: id,
      count: Number(counts[id]),
      near: starts[sheet.side],
      hidden,
    }));
    await joinAll(scene, picks, joined);
    close();
  }
  const hide = html`<${Checkbox} label=${t("Hidden from players")} checked=${hidden} onChange=${setHidden} />`;
  return html`<div class="row">
      ${button(t("New sheet"), () => edit())}
      <${ImportButton} ...${importing} onDone=${close} />
      ${library.value?.length === 0 && button(t("Sample sheets"), keepSamples)}
    </div>
    <${Form} action=${t("Add to the fight")} onSubmit=${join} beside=${hide}
      remedy=${(/** @type {unknown} */ error) => editUnfit(session, rules.id, error)}>
      ${!library.value && html`<${Pending} of=${library} />`}
      ${
        library.value?.length === 0 &&
        html`<p class="empty">${t("Sheets that you write or import are kept here, for every fight of the table.")}</p>`
      }
      <ul class="list">
        ${entries.map(
          (each) => html`<${SheetRow} key=${each.id} sheet=${each.sheet} note=${ownerTag(each)}>
          ${button(t("Edit"), () => edit(each), "small quiet")}
          <${NumberInput} class="count" min="0" max="500" placeholder="0" aria-label=${each.name} value=${counts[each.id]}
            onChange=${(/** @type {number} */ count) => setCounts({ ...counts, [each.id]: count })} />
        <//>`,
        )}
      </ul>
      <${Placement} map=${head.map} present=${head.combatants} sides=${picked.map(({ sheet }) => sheet.side)}
        starts=${starts} onChange=${(/** @type {Starts} */ more) => setMoved({ ...moved, ...more })} />
    <//>`;
}
