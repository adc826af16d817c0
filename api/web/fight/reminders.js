// Abilities that the table settles by hand. Each is shown once, to the GM and its owner, until they put it away.

import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Commit, Scene } from "../types.js" */
/** @typedef {{combatant: string, ability: string, text: string}} Reminder */
/**
 * `early` has the keys of those that were shown ahead of a turn that has not begun yet.
 * @typedef {{shown: Reminder[], early: string[]}} Noted
 */

/** @type {Noted} */
export const NO_REMINDERS = { shown: [], early: [] };

/** @param {Reminder} reminder */
function keyOf({ combatant, ability, text }) {
  return JSON.stringify([combatant, ability, text]);
}

/** @param {Reminder[]} reminders */
function distinct(reminders) {
  return [...new Map(reminders.map((each) => [keyOf(each), each])).values()];
}

/** The reminders after a commit. A rewind takes them all back. @param {Noted} noted @param {Commit} commit */
export function remindersAfter(noted, { events }) {
  let { shown, early } = events.some(({ type }) => type === "Rewound") ? NO_REMINDERS : noted;
  /** @type {Set<string>} */
  const due = new Set();
  for (const event of events) {
    if (event.type === "RoundStarted" && early.length > 0) early = [];
    if (event.type !== "Reminded") continue;
    const reminder = /** @type {Reminder} */ (/** @type {unknown} */ (event));
    if (early.includes(keyOf(reminder))) due.add(keyOf(reminder));
    else shown = distinct([...shown, reminder]);
  }
  if (due.size > 0) early = early.filter((key) => !due.has(key));
  return shown === noted.shown && early === noted.early ? noted : { shown, early };
}

/**
 * A turn that is on offer begins with its first command, which is too late for a reminder. So those of that turn
 * are shown ahead of it, and not again when it begins.
 * @param {Noted} noted @param {Reminder[]} coming @returns {Noted}
 */
export function remindersAhead(noted, coming) {
  const added = coming.filter((each) => !noted.early.includes(keyOf(each)));
  if (added.length === 0) return noted;
  return { shown: distinct([...noted.shown, ...added]), early: [...noted.early, ...added.map(keyOf)] };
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
