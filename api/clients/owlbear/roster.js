// The combatants, and the GM's ways to link them to tokens.

import { html } from "../../web/vendor/libraries.js";
import { label } from "../../web/words/labels.js";
import { t } from "../../web/words/language.js";
import { placing } from "./play.js";
import { selectedItem } from "./session.js";
import { linkOf, linkTokens, pairedByName } from "./tokens.js";

/** @import { Combatant, View } from "../js/types.js" */
/** @import { Play } from "./play.js" */

/** @param {{play: Play, view: View}} props */
export function Roster({ play, view }) {
  const linked = new Set(play.items.map((item) => linkOf(item)?.combatant));
  const rows = view.combatants.map(
    (each) => html`<${Row} key=${each.id} play=${play} combatant=${each} isLinked=${linked.has(each.id)} />`,
  );
  const byName = () => link(play, async () => pairedByName(play.items, view.combatants));
  const align = () => play.session.attempt(() => play.session.align());
  const tools = html`
    <div class="offers">
      <button type="button" class="quiet" onClick=${byName}>${t("Link tokens by name")}</button>
      <button type="button" class="quiet" onClick=${align}>${t("Line up with the selected map")}</button>
    </div>`;
  return html`
    <h2>${t("Combatants")}</h2>
    <ul class="roster" aria-label=${t("Combatants")}>${rows}</ul>
    ${play.me.role === "gm" && tools}`;
}

/** @param {{play: Play, combatant: Combatant, isLinked: boolean}} props */
function Row({ play, combatant, isLinked }) {
  const { id, name, hp, max_hp, state, hidden, conditions } = combatant;
  const notes = [
    state !== "active" && play.words.term(state),
    ...conditions.map((condition) => play.words.thing(condition.id)),
    hidden ? label("hidden") : !isLinked && t("no token"),
  ];
  const toSelected = () => link(play, async () => new Map([[await selectedItem(), id]]));
  const place = () => play.arm({ combatant: id, command: (cell) => placing(id, cell) });
  // A link is readable by every player, so a hidden combatant gets none.
  const tools = html`
    <button type="button" class="quiet" title=${t("Link selected token")} aria-label=${t("Link selected token")} onClick=${toSelected}>⚭</button>
    <button type="button" class="quiet" title=${t("Place by ruling")} aria-label=${t("Place by ruling")} onClick=${place}
      aria-pressed=${play.armed?.combatant === id} disabled=${!isLinked}>✥</button>`;
  return html`
    <li>
      <span>${name} <small>${notes.filter(Boolean).join(", ")}</small></span>
      <small>HP ${hp === null ? "?" : `${hp}/${max_hp}`}</small>
      ${play.me.role === "gm" && !hidden && tools}
    </li>`;
}

/** @param {Play} play @param {() => Promise<Map<string, string>>} choose */
function link(play, choose) {
  return play.session.attempt(async () => {
    await linkTokens(await choose());
    await play.mirror();
  });
}
