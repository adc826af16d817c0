// The page speaks English and Japanese. Each text is written with its translation beside it.

import { recall, remember } from "../storage.js";
import { useState } from "../vendor/libraries.js";

/** @import { Language } from "../types.js" */

/** @type {Language} */
let current = recall("language", navigator.language.startsWith("ja") ? "ja" : "en");
let redraw = (/** @type {Language} */ _) => {};

export function language() {
  return current;
}

/** @param {string} english @param {string} japanese */
export function t(english, japanese) {
  return current === "ja" ? japanese : english;
}

export function switchLanguage() {
  current = current === "ja" ? "en" : "ja";
  remember("language", current);
  redraw(current);
}

/** For the root component, which is drawn again in the other language. */
export function useLanguage() {
  redraw = useState(current)[1];
  document.documentElement.lang = current;
}

/** @param {string} time */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(current, { dateStyle: "medium", timeStyle: "short" });
}

/** A chance that is not certain never shows as 0% or 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 1e-9 && chance < 0.001) return "<0.1%";
  if (chance > 0.999 && chance < 1 - 1e-9) return ">99.9%";
  return chance.toLocaleString(current, { style: "percent", maximumFractionDigits: 1 });
}
