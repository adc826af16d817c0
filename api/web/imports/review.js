// What became of a file's abilities, beside the file's own words, and what saving it would change.

import { html } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";

/** @import { Ability, Change } from "./reading.js" */

const MAX_NAMES = 30;

/** @param {{ability: Ability}} props */
function Match({ ability: { match } }) {
  const words = {
    table: t("the table's own"),
    template: t("works"),
    understood: t("read from its text"),
    waiting: t("needs numbers"),
    reminder: t("reminder only"),
  };
  return html`<span class=${`tag match-${match}`}>${words[match]}</span>`;
}

/** @param {{abilities: Ability[]}} props */
export function Abilities({ abilities }) {
  if (abilities.length === 0) return null;
  /** @param {Ability} ability */
  function row(ability) {
    const { name, parts, text, understood, unread, match } = ability;
    const said = match === "waiting" ? [] : understood;
    return html`<li>
      <div class="title"><strong>${name}</strong>
        ${parts.length > 0 && html`<small class="muted">${parts.join(t(", "))}</small>`}<${Match} ability=${ability} /></div>
      ${text && html`<blockquote>${text}</blockquote>`}
      <div class="understood">
        ${said.map((words) => words[language()]).join(t(", "))}
        ${unread.length > 0 && html`<p class="unread">${t("Left to the GM:")} ${unread.join(" ")}</p>`}
      </div>
    </li>`;
  }
  const count = (/** @type {string[]} */ ...matches) =>
    abilities.filter(({ match }) => matches.includes(match)).length;
  const counts = {
    working: count("table", "template", "understood"),
    waiting: count("waiting"),
    reminders: count("reminder"),
  };
  // What was read from prose may be wrong, so it is in sight unless it is a long list.
  const open =
    abilities.length <= MAX_NAMES && abilities.some(({ text, match }) => text && match !== "table");
  return html`<details class="group" open=${open || undefined}>
    <summary>${t("Abilities: {working} work, {waiting} need numbers, {reminders} are reminders", counts)}</summary>
    <ul class="review">${abilities.map(row)}</ul>
  </details>`;
}

/** @param {{changes: Change[], term: (word: string) => string}} props */
export function Changes({ changes, term }) {
  const kinds = { added: t("new"), changed: t("updated"), kept: t("kept as it is"), same: t("no change") };
  /** @param {Change} change */
  const described = ({ name, fields }) =>
    fields.length > 0 ? `${name} (${fields.map((field) => term(field)).join(t(", "))})` : name;
  const groups = Map.groupBy(changes, ({ kind, section }) => `${kind} ${section}`);
  return html`<ul class="findings changes">
    ${[...groups.values()].map((group) => {
      const [{ kind, section }] = group;
      const isListed = kind !== "same" && section !== "power_table";
      const limit = kind === "added" ? MAX_NAMES : group.length;
      const names = group.slice(0, limit).map(described).join(t(", ")) + (group.length > limit ? "…" : "");
      return html`<li><span class="tag">${kinds[kind]}</span>
        ${" "}${section === "library" ? t("Sheets") : term(section)} × ${group.length}${isListed && `: ${names}`}</li>`;
    })}
  </ul>`;
}
