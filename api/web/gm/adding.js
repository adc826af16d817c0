// Bringing combatants into a fight: a new sheet, copies from the library, or a file.

import { sceneHints } from "../forms/hints.js";
import { Checkbox, NumberInput } from "../forms/inputs.js";
import { ImportButton } from "../lobby/importing.js";
import { askSheet, readLibrary, saveToLibrary } from "../lobby/library.js";
import { button } from "../ui/button.js";
import { Form, openDialog } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";

/** @import { Cell, GridMap, Scene, Sheet } from "../types.js" */

/** @param {Scene} scene */
export function addCombatants(scene) {
  return openDialog(t("Add combatants"), (close) => html`<${Adding} scene=${scene} close=${close} />`);
}

/**
 * Friends start on the left, and foes on the right.
 * @param {GridMap} map @param {string} side @returns {Cell}
 */
export function camp({ width, height }, side) {
  const share = { friendly: 0.2, hostile: 0.8 }[side] ?? 0.5;
  return [Math.floor(width * share), Math.floor(height / 2)];
}

/** @param {{scene: Scene, close: () => void}} props */
function Adding({ scene, close }) {
  const { session, rules, fight, head } = scene;
  const library = useLoad(() => readLibrary(session, rules.id), []);
  const [counts, setCounts] = useState(/** @type {Record<string, number | undefined>} */ ({}));
  const [hidden, setHidden] = useState(false);
  const entries = library.value ?? [];
  /** @param {string[]} ids */
  function suggest(ids) {
    setCounts({ ...counts, ...Object.fromEntries(ids.map((id) => [id, 1])) });
    library.reload();
  }
  const keep = async (/** @type {Sheet} */ sheet) =>
    suggest([(await saveToLibrary(session, rules.id, sheet)).id]);
  const keepSamples = async () => {
    for (const sheet of rules.example.combatants ?? [])
      await saveToLibrary(session, rules.id, /** @type {Sheet} */ (sheet));
    library.reload();
  };
  async function join() {
    const picked = entries.filter(({ id }) => counts[id]);
    if (picked.length === 0) throw new Error(t("Say how many of each."));
    for (const { id, sheet } of picked) {
      const picks = [{ entry: id, count: counts[id], near: camp(head.map, sheet.side), hidden }];
      const json = { picks, fight: fight.id };
      const copies = await fight.transport.json("POST", `${session.table.path}/library/copies`, {
        json,
        repeatable: true,
      });
      for (const combatant of copies.combatants) {
        if (!(await scene.send({ type: "Join", combatant }))) return;
        setCounts((left) => ({ ...left, [id]: Number(left[id]) - 1 }));
      }
    }
    close();
  }
  const hide = html`<${Checkbox} label=${t("Hidden from players")} checked=${hidden}
    onChange=${setHidden} />`;
  return html`<div class="row">
      ${button(t("New sheet"), () => askSheet(rules, sceneHints(scene), null, keep))}
      <${ImportButton} session=${session} ruleset=${rules.id}
        onDone=${(/** @type {{saved: string[]}} */ { saved }) => suggest(saved)} />
      ${library.value?.length === 0 && button(t("Sample sheets"), keepSamples)}
    </div>
    <${Form} action=${t("Add to the fight")} onSubmit=${join} beside=${hide}>
      ${!library.value && html`<${Pending} of=${library} />`}
      ${
        library.value?.length === 0 &&
        html`<p class="empty">
        ${t("Sheets that you write or import are kept here, for every fight of the table.")}
      </p>`
      }
      <ul class="list">
        ${entries.map(
          ({ id, name, sheet }) => html`<li key=${id}>
          <span class="grow">${name} <small class="muted">${label(sheet.side)} · HP ${sheet.hp}</small></span>
          <${NumberInput} class="count" min="0" max="500" placeholder="0" aria-label=${name} value=${counts[id]}
            onChange=${(/** @type {number} */ count) => setCounts({ ...counts, [id]: count })} />
        </li>`,
        )}
      </ul>
    <//>`;
}
