// Chances and means in words, and the names of what the simulator measures.

import { html } from "../vendor/libraries.js";
import { percent, t } from "../words/language.js";

/** @import { Estimate } from "./types.js" */

/** @param {Estimate} estimate */
export function chance({ value, low, high }) {
  const range = `${(100 * low).toFixed(0)}–${(100 * high).toFixed(0)}%`;
  return html`${percent(value)} <small class="muted">${range}</small>`;
}

/** @param {Estimate} estimate */
export function mean({ value, high }) {
  return html`${value.toFixed(1)} <small class="muted">±${(high - value).toFixed(1)}</small>`;
}

/** @returns {Record<string, string>} */
export function riskNames() {
  return { defeat: t("The party does not win"), pc_falls: t("A PC falls"), pc_dies: t("A PC dies") };
}

/** @returns {Record<string, string>} */
export function winnerNames() {
  return { friendly: t("The party wins"), none: t("Undecided"), hostile: t("The enemy wins") };
}

/** @param {string} by @param {number} value */
export function setting(by, value) {
  if (by === "count") return t("Number: {value}", { value });
  return by === "hp" ? t("HP at {value}%", { value }) : t("Shards: {value}", { value });
}

/** @param {Record<string, string>} names */
export function asChoices(names) {
  return Object.entries(names).map(([value, label]) => ({ value, label }));
}
