// Game terms as labels. The words themselves are the server's.

import { sharedTerm, t } from "./language.js";

/** @import { Sheet, View } from "../types.js" */

/** @param {string} word @param {Map<string, string>} [terms] A ruleset's own, which come first. */
export function label(word, terms) {
  const text = terms?.get(word) ?? sharedTerm(word) ?? word.replaceAll("_", " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Pick<View, "status" | "round" | "winner">} fight */
export function standing({ status, round, winner }) {
  if (status === "running") return t("Round {round}", { round });
  const stage = label(status === "closed" ? "status:closed" : status);
  const side = winner && label(winner);
  return side ? `${stage} · ${t("{side} side won", { side })}` : stage;
}

/** A door that the map editor numbered, or one that the GM gave an id. @param {string} id */
export function doorName(id) {
  return `${label("door")} ${id.replace(/^door-?(?=\d+$)/, "")}`;
}

/** A monster's parts are summed, as in the roster, and then listed. @param {Sheet} sheet */
export function hpOnSheet({ hp, parts }) {
  const each = [hp, .../** @type {{hp: number}[]} */ (parts ?? []).map((part) => part.hp)];
  const sum = each.reduce((total, points) => total + Math.max(points, 0), 0);
  return each.length > 1 ? `HP ${sum} (${each.join(" + ")})` : `HP ${hp}`;
}
