// The plots of a simulation. Each stands beside the same figures in words.

import { html } from "../vendor/libraries.js";
import { percent, t } from "../words/language.js";
import { winnerNames } from "./figures.js";

/** @import { Balanced, Estimate, Report } from "./types.js" */

const WINNERS = /** @type {const} */ (["friendly", "none", "hostile"]);
const MOST_LABELS = 12;

/** @param {number} share */
const length = (share) => `${100 * share}%`;

/** @param {{report: Report}} props */
export function WinBar({ report: { wins, runs } }) {
  const start = [0, wins.friendly, wins.friendly + wins.none];
  return html`<svg class="win-bar" aria-hidden="true">
    ${WINNERS.map(
      (winner, place) =>
        html`<rect class=${winner} x=${length(start[place] / runs)} width=${length(wins[winner] / runs)} height="100%" />`,
    )}
  </svg>`;
}

/** A bar for a table's cell, with its interval. @param {Estimate} estimate @param {number} most */
export function bar({ value, low, high }, most) {
  const x = (/** @type {number} */ amount) => length(Math.min(amount / (most || 1), 1));
  return html`<svg class="bar" aria-hidden="true">
    <rect width=${x(value)} height="100%" /><line x1=${x(low)} x2=${x(high)} y1="50%" y2="50%" />
  </svg>`;
}

/** How many runs ended in each round, by winner. @param {{report: Report, first: number, last: number}} props */
export function Rounds({ report, first, last }) {
  const total = (/** @type {Record<string, number>} */ wins) => wins.friendly + wins.none + wins.hostile;
  const tallest = Math.max(...report.by_round.map(({ wins }) => total(wins))) / 0.82;
  const width = 1 / (last - first + 1);
  const every = Math.ceil(1 / width / MOST_LABELS);
  const labelled = Array.from({ length: last - first + 1 }, (_, place) => place).filter(
    (at) => at % every === 0,
  );
  const bars = report.by_round.flatMap(({ round, wins }) => {
    let top = 0.82;
    return WINNERS.map((winner) => {
      top -= wins[winner] / tallest;
      const about = `${t("Round {round}", { round })}: ${winnerNames()[winner]} ${percent(wins[winner] / report.runs)}`;
      return html`<rect class=${winner} x=${length((round - first + 0.1) * width)} y=${length(top)}
        width=${length(0.8 * width)} height=${length(wins[winner] / tallest)}><title>${about}</title></rect>`;
    });
  });
  return html`<svg class="plot" role="img" aria-label=${t("The round in which it ends")}>
    ${bars}
    ${labelled.map((place) => html`<text x=${length((place + 0.5) * width)} y="98%">${first + place}</text>`)}
  </svg>`;
}

const MOST_TRIALS_LABELLED = 8;

/** The risk at each value that was tried, against the one asked for. @param {{balance: Balanced}} props */
export function Trials({ balance: { tried, chance, value: chosen } }) {
  const x = (/** @type {number} */ place) => length(0.1 + (0.9 * (place + 0.5)) / tried.length);
  const y = (/** @type {number} */ risk) => length(0.8 - 0.74 * risk);
  // A phone has room for so many labels. The chosen value always has one.
  const every = Math.ceil(tried.length / MOST_TRIALS_LABELLED);
  const chosenPlace = tried.findIndex(({ value }) => value === chosen);
  const hasLabel = (/** @type {number} */ place) => (place - chosenPlace) % every === 0;
  return html`<svg class="plot trials" role="img" aria-label=${t("The values that were tried")}>
    <line class="wanted" x1="10%" x2="100%" y1=${y(chance)} y2=${y(chance)} />
    <text class="axis" x="0" y=${y(chance)}>${percent(chance)}</text>
    ${tried.map(
      ({ value, risk }, place) => html`<g class=${value === chosen ? "chosen" : ""}>
        <title>${value}: ${percent(risk.value)}</title>
        <line x1=${x(place)} x2=${x(place)} y1=${y(risk.low)} y2=${y(risk.high)} />
        <circle cx=${x(place)} cy=${y(risk.value)} r="4" />
        ${hasLabel(place) && html`<text x=${x(place)} y="98%">${value}</text>`}
      </g>`,
    )}
  </svg>`;
}
