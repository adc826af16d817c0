// Who kept a simulation's fights from ending, and what was done about the hidden.

import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Report } from "./types.js" */
/** @typedef {NonNullable<Report["left_standing"]>[number]} Holdout */

/** @returns {Record<Holdout["hindrance"], string>} */
function hindranceNames() {
  return {
    hidden: t("is hidden, so nobody attacks it"),
    no_attack: t("has nothing to attack with"),
    out_of_reach: t("has no way to reach a foe"),
    cannot_act: t("is unable to act"),
    sees_no_foe: t("sees no foe"),
    stays_put: t("stays put, with no foe in reach"),
    cannot_harm: t("can hardly harm its foes"),
    idle: t("makes no attack, perhaps for lack of MP, ammunition or room"),
    none: t("could still fight"),
  };
}

/** @param {{report: Report, maxRounds: number}} props */
export function Holdouts({ report, maxRounds }) {
  const { runs, cut_off: cutOff, stalled = 0 } = report;
  const { left_standing: standing = [], left_out: leftOut = [], revealed = [] } = report;
  const { none } = report.wins;
  if (none + leftOut.length + revealed.length === 0) return null;
  /** @param {Holdout[]} holdouts */
  const list = (holdouts) =>
    html`<ul>${holdouts.map(
      (each) => html`<li>
        <b>${each.name}</b> ${hindranceNames()[each.hindrance]}
        ${each.runs < runs && html` <span class="muted">${t("({count} of {runs} fights)", { count: each.runs, runs })}</span>`}
      </li>`,
    )}</ul>`;
  return html`<div class="holdouts">
    ${
      none > 0 &&
      html`<h3>${t("Why it is undecided")}</h3>
        ${none > cutOff && html`<p>${t("{count} fights left nobody standing.", { count: none - cutOff })}</p>`}
        ${stalled > 0 && html`<p>${t("{count} fights were stopped, since nothing could change any more.", { count: stalled })}</p>`}
        ${cutOff > stalled && html`<p>${t("{count} fights were cut off after {most} rounds.", { count: cutOff - stalled, most: maxRounds })}</p>`}
        ${standing.length > 0 && html`<p>${t("Still standing:")}</p>${list(standing)}`}`
    }
    ${
      leftOut.length > 0 &&
      html`<h3>${t("Hidden, and left out")}</h3>
        <p>${t("These could not fight, so their side lost once the others had fallen. In real play, remove them or end the fight yourself.")}</p>
        ${list(leftOut)}`
    }
    ${
      revealed.length > 0 &&
      html`<h3>${t("Hidden, and revealed last")}</h3>
        <p>${t("These did not come out by themselves, so they were revealed once the rest of their side had fallen.")}</p>
        ${list(revealed)}`
    }
  </div>`;
}
