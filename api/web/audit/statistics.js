// A fight in numbers: each seat's dice against expectation, and each combatant's tallies.

import { openDialog } from "../ui/dialog.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { language, percent, t } from "../words/language.js";

/** @import { Markup, Scene } from "../types.js" */

/**
 * @typedef {object} Statistics
 * @property {{name: string, luck: number | null, dice: Dice[]}[]} seats
 * @property {{id: string, label: string}[]} columns
 * @property {{name: string, removed: boolean, tallies: Record<string, number | null>}[]} combatants
 */
/** @typedef {{sides: number, count: number, mean: number, expected_mean: number}} Dice */

/** @param {string[]} heads @param {Markup[][]} rows */
function table(heads, rows) {
  return html`<div class="table" tabindex="0"><table>
    <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

/** @param {Scene} scene */
export async function showStatistics({ fight }) {
  /** @type {Statistics} */
  const { seats, columns, combatants } = await fight.transport.json("GET", `${fight.path}/statistics`, {
    query: { lang: language() },
  });
  const dice = seats.flatMap(({ name, luck, dice }) =>
    dice.map(({ sides, count, mean, expected_mean: expected }, place) => [
      place === 0 && (name || "GM"),
      `${count}D${sides}`,
      mean.toFixed(1),
      expected.toFixed(1),
      place === 0 && luck !== null && percent(luck),
    ]),
  );
  const heads = [label("seat"), label("roll"), t("Mean"), t("Expected"), t("Fair runs that total lower")];
  const tallies = combatants.map(({ name, removed, tallies }) => [
    removed ? t("{name} (removed)", { name }) : name,
    ...columns.map(({ id }) => tallies[id] ?? "?"),
  ]);
  const tallied = [label("combatant"), ...columns.map(({ label }) => label)];
  const body = [table(heads, dice), table(tallied, tallies)];
  await openDialog(t("Statistics"), () => body, "widest");
}
