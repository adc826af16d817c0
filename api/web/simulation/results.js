// A simulation's result: the fight and its variants side by side, and then each one in detail.

import { Tabs } from "../ui/tabs.js";
import { html, useState } from "../vendor/libraries.js";
import { percent, t } from "../words/language.js";
import { Combatants, Reminders } from "./details.js";
import { chance, mean, riskNames, setting, winnerNames } from "./figures.js";
import { Holdouts } from "./holdouts.js";
import { Rounds, Trials, WinBar } from "./plots.js";
import { Apply, Replays } from "./uses.js";

/** @import { Markup, Scene } from "../types.js" */
/** @import { Balanced, Column, Report, Result } from "./types.js" */

/** @param {Result} result @returns {Column[]} */
function columnsOf(result) {
  const { variants, balance } = result;
  const title = (/** @type {Report} */ report) =>
    balance && report === variants.at(-1) ? setting(balance.by, balance.value) : report.name;
  return [
    { title: t("As it stands"), report: result },
    ...variants.map((report, place) => ({
      title: title(report) || `#${place + 1}`,
      report,
      variant: place + 1,
    })),
  ];
}

/** @param {{scene: Scene, path: string, result: Result, close: () => void}} props */
export function Results({ scene, path, result, close }) {
  const columns = columnsOf(result);
  const [place, setPlace] = useState(result.balance ? columns.length - 1 : 0);
  const column = columns[place];
  const rounds = columns.flatMap(({ report }) => report.by_round.map(({ round }) => round));
  const tabs = columns.map(({ title }, at) => ({ value: String(at), label: title }));
  const { runs, at, seed, max_rounds: most } = result;
  const shared = { scene, result, close };
  return html`<div class="results">
    ${result.balance && html`<${Verdict} ...${shared} balance=${result.balance} column=${columns.at(-1)} />`}
    <${Holdouts} report=${column.report} maxRounds=${most} />
    <${SideBySide} columns=${columns} />
    <p class="muted">${t("{runs} fights from #{at}, with the seed {seed}. The small figures are 95% intervals.", { runs, at, seed })}</p>
    <${Reminders} scene=${scene} report=${column.report} />
    ${tabs.length > 1 && html`<${Tabs} tabs=${tabs} current=${String(place)} onPick=${(/** @type {string} */ to) => setPlace(Number(to))} />`}
    ${!result.balance && html`<${Apply} ...${shared} column=${column} />`}
    <h3>${t("The round in which it ends")}</h3>
    <${Rounds} report=${column.report} first=${Math.min(...rounds)} last=${Math.max(...rounds)} />
    <${Combatants} scene=${scene} report=${column.report} />
    <${Replays} ...${shared} path=${path} column=${column} />
  </div>`;
}

/** @param {{scene: Scene, result: Result, balance: Balanced, column: Column, close: () => void}} props */
function Verdict({ balance, ...props }) {
  const { title, report } = props.column;
  const names = new Map(props.result.combatants.map(({ id, name }) => [id, name]));
  const [first, ...others] = balance.combatants.map((id) => names.get(id) ?? id);
  const values = {
    who: others.length ? t("{first} and {count} more", { first, count: others.length }) : first,
    was: setting(balance.by, balance.was),
    risk: riskNames()[balance.risk],
    found: percent(report.risks[balance.risk].value),
    wanted: percent(balance.chance),
  };
  if (balance.near === false) {
    return html`<div class="verdict">
      <h3>${values.who}</h3>
      <p><strong>${t("No value comes near {wanted}.", values)}</strong></p>
      <p>${t("The nearest is “{setting}”. {risk}: {found}. Try changing something else.", { ...values, setting: title })}</p>
      <${Trials} balance=${balance} />
    </div>`;
  }
  return html`<div class="verdict">
    <h3>${values.who}</h3>
    <p><strong>${values.was} → ${title}</strong></p>
    <p>${t("{risk}: {found}. You asked for {wanted}.", values)}
      ${!balance.in_range && html` <span class="tag notice">${t("No value reaches that. This is the nearest.")}</span>`}</p>
    <${Apply} ...${props} />
    <${Trials} balance=${balance} />
  </div>`;
}

/** @param {{columns: Column[]}} props */
function SideBySide({ columns }) {
  /** @param {string} name @param {(report: Report) => Markup} cell */
  const row = (name, cell) =>
    html`<tr><th scope="row">${name}</th>${columns.map(({ report }) => html`<td>${cell(report)}</td>`)}</tr>`;
  const [winners, risks] = [winnerNames(), riskNames()];
  const undecided = columns.some(({ report }) => report.wins.none > 0);
  return html`<div class="table" tabindex="0"><table class="side-by-side">
    <thead><tr><td />${columns.map(({ title, report }) => html`<th scope="col">${title}<${WinBar} report=${report} /></th>`)}</tr></thead>
    <tbody>
      ${row(winners.friendly, ({ chances }) => chance(chances.friendly))}
      ${row(winners.hostile, ({ chances }) => chance(chances.hostile))}
      ${undecided && row(winners.none, ({ chances }) => chance(chances.none))}
      ${row(risks.pc_falls, (report) => chance(report.risks.pc_falls))}
      ${row(risks.pc_dies, (report) => chance(report.risks.pc_dies))}
      ${row(t("Last round"), ({ rounds }) => mean(rounds))}
    </tbody>
  </table></div>`;
}
