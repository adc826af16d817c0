// Abilities that the table settles by hand. Each is shown to the GM and its owner when its moment comes.

import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Commit, Scene } from "../types.js" */
/** @typedef {{combatant: string, ability: string, text: string}} Reminder */

/** The reminders after a commit. A rewind takes them all back. @param {Reminder[]} earlier @param {Commit} commit */
export function remindersAfter(earlier, { events }) {
  const kept = events.some(({ type }) => type === "Rewound") ? [] : earlier;
  const added = /** @type {Reminder[]} */ (
    /** @type {unknown} */ (events.filter(({ type }) => type === "Reminded"))
  );
  if (added.length === 0) return kept;
  const all = [...kept, ...added].map(
    (each) => /** @type {const} */ ([`${each.combatant} ${each.ability} ${each.text}`, each]),
  );
  return [...new Map(all).values()];
}

/** @param {{scene: Scene, reminders: Reminder[], onDone: () => void}} props */
export function Reminders({ scene: { head, rules, commands }, reminders, onDone }) {
  const lines = reminders.toReversed().flatMap(({ combatant, ability, text }) => {
    const owner = head.combatants.find(({ id }) => id === combatant);
    if (!owner || !commands(owner)) return [];
    return html`<li><strong>${owner.name} · ${rules.thing(ability, owner)}</strong> ${text}</li>`;
  });
  if (lines.length === 0) return null;
  return html`<section class="reminders" aria-label=${t("Reminders")}>
    <ul>${lines}</ul>
    <button class="small" onClick=${onDone}>${t("Got it")}</button>
  </section>`;
}
