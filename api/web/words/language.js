// The reader's language, and the server's catalogue of words in it. The Owlbear extension uses this too.

import { Transport } from "../../clients/js/transport.js";
import { recall, remember } from "../storage.js";
import { useState } from "../vendor/libraries.js";

/** @import { Language } from "../types.js" */
/** @typedef {{terms: Map<string, string>, sentences: Map<string, string>}} Catalogue */

// The table's page loads its scripts from below `static/DIGEST/`, and the extension from the server's root.
const server = new Transport({ url: new URL("../..", import.meta.url).href.replace(/static\/\w+\/$/, "") });

/** @type {Language} */
let current = recall("language", navigator.language.startsWith("ja") ? "ja" : "en");
let catalogue = await load(current);
let redraw = (/** @type {Language} */ _) => {};

/** @param {Language} lang @returns {Promise<Catalogue>} */
async function load(lang) {
  const { terms, sentences } = await server.json("GET", "/v1/words", { query: { lang } });
  return { terms: new Map(Object.entries(terms)), sentences: new Map(Object.entries(sentences)) };
}

export function language() {
  return current;
}

/**
 * A sentence in the reader's language, with each `{name}` filled in. Its Japanese is in api/words.
 * Give the English as a plain string, which is how the tests find it.
 * @param {string} english @param {Record<string, unknown>} [values]
 */
export function t(english, values = {}) {
  const sentence = catalogue.sentences.get(english) ?? english;
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** A term that all rulesets share, or undefined. @param {string} word */
export function sharedTerm(word) {
  return catalogue.terms.get(word);
}

export async function switchLanguage() {
  const next = current === "ja" ? "en" : "ja";
  catalogue = await load(next);
  current = next;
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
