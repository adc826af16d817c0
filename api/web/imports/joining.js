// How the import dialog's newcomers join the fight: how many of each, and whether players see them.

import { Checkbox, NumberInput } from "../forms/inputs.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";

/** @import { Choosing } from "./dialog.js" */
/** @import { Newcomer } from "./plan.js" */

/** @param {Choosing & {newcomer: Newcomer}} props */
export function Joining({ newcomer: { key, sheet, hidden }, choices, choose }) {
  const hide = (/** @type {boolean} */ on) => choose({ hidden: { ...choices.hidden, [key]: on } });
  const setCount = (/** @type {number | undefined} */ count) =>
    choose({ counts: { ...choices.counts, [key]: count } });
  return html`<${Checkbox} label=${t("Hidden from players")} checked=${hidden} onChange=${hide} />
    <${NumberInput} class="count" min="0" max="500" aria-label=${sheet.name || sheet.id}
      value=${key in choices.counts ? choices.counts[key] : 1} onChange=${setCount} />`;
}

/** One tick for each side that has several sheets. @param {Choosing} props */
export function HiddenSides({ plan, choices, choose }) {
  const sides = [...Map.groupBy(plan.newcomers, ({ sheet }) => sheet.side)].filter(
    ([, all]) => all.length > 1,
  );
  /** @param {Newcomer[]} all @param {boolean} on */
  const hide = (all, on) =>
    choose({ hidden: { ...choices.hidden, ...Object.fromEntries(all.map(({ key }) => [key, on])) } });
  if (sides.length === 0) return null;
  return html`<div class="checks">
    ${sides.map(
      ([
        side,
        all,
      ]) => html`<${Checkbox} key=${side} label=${t("Hide the whole side: {side}", { side: label(side) })}
      checked=${all.every(({ hidden }) => hidden)} onChange=${(/** @type {boolean} */ on) => hide(all, on)} />`,
    )}
  </div>`;
}
