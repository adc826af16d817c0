// One combatant: all that the view says of it, and what this seat can do with it.

import { Badge, wholeHp } from "../board/tokens.js";
import { CombatantTools } from "../gm/combatant.js";
import { askCommand } from "../gm/commands.js";
import { editOwnSheet } from "../sheets/characters.js";
import { button } from "../ui/button.js";
import { useLoad } from "../ui/loading.js";
import { attempt } from "../ui/notices.js";
import { copy, save } from "../ui/sharing.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { language, t } from "../words/language.js";
import { nameOnSheet } from "../words/vocabulary.js";
import { Abilities } from "./abilities.js";
import { Effects, Parts } from "./effects.js";
import { Resources } from "./resources.js";

/** @import { Combatant, Command, Fields, Rules, Scene, Selecting } from "../types.js" */

// The heading, the roster and the board show these.
const SHOWN_ELSEWHERE =
  "id name side state pc seat hidden known position portrait hp max_hp mp max_mp sheet".split(" ");
// These have lists of their own, above the rest of the sheet.
const LISTED = "abilities carried_abilities ability_order spells effects conditions counters pack".split(" ");

/** @param {Selecting & {combatant: Combatant}} props */
export function SheetPanel({ scene, combatant, select }) {
  const { name, mp, max_mp: maxMp, sheet } = combatant;
  const { hp, maxHp } = wholeHp(combatant);
  const open = scene.live && scene.view.status !== "closed";
  const own = !scene.session.isGm && scene.commands(combatant);
  const now = omitting(combatant, [
    ...SHOWN_ELSEWHERE,
    ...LISTED,
    "modifiers",
    "parts",
    ...(combatant.size === 1 ? ["size"] : []),
  ]);
  const fixed = omitting(sheet ?? {}, [...SHOWN_ELSEWHERE, ...LISTED, ...Object.keys(now)]);
  const send = (/** @type {Command} */ command) => attempt(() => scene.send(command));
  const owning = { words: scene.rules, combatant, send: open && scene.commands(combatant) && send };
  const showing = { scene, combatant, mayRule: open && scene.session.isGm };
  const { reactions, orders } = combatant;
  const setOrders = () => askCommand(scene, "SetOrders", { actor: combatant.id }, { reactions, orders });
  const health =
    Object(combatant.parts).length > 0 ? t("Total HP {hp}/{maxHp}", { hp, maxHp }) : `HP ${hp}/${maxHp}`;
  const vitals = hp === null ? t("Its sheet is not known.") : health;
  return html`<section class="sheet" aria-label=${name}>
    <header>
      <${Badge} combatant=${combatant} />
      <div><h2>${name}</h2><p>${vitals}${maxMp ? ` · MP ${mp}/${maxMp}` : ""}</p></div>
      <button class="quiet" aria-label=${t("Close")} onClick=${() => select(null)}>✕</button>
    </header>
    ${open && scene.session.isGm && html`<${CombatantTools} scene=${scene} combatant=${combatant} />`}
    ${open && scene.commands(combatant) && html`<${OutOfTurn} scene=${scene} id=${combatant.id} />`}
    <${Effects} ...${showing} />
    <${Parts} ...${showing} />
    <${Abilities} ...${owning} />
    <${Resources} ...${owning} />
    <details open=${!scene.session.isGm}>
      <summary>${label("sheet")}</summary>
      <dl>${pairs(withOwnNames(scene.rules, combatant), { ...now, ...fixed }).map(
        ([term, text]) => html`<dt>${term}</dt>
        <dd>${text}</dd>`,
      )}</dl>
      <div class="row">
        ${
          open &&
          scene.commands(combatant) &&
          html`<button class="small" onClick=${setOrders}>
          ${scene.rules.term("SetOrders")}
        </button>`
        }
        ${open && own && button(t("Edit sheet"), () => editOwnSheet(scene.session, scene.rules.id, asItJoined(combatant)), "small")}
        <${Exports} scene=${scene} combatant=${combatant} />
      </div>
    </details>
  </section>`;
}

/**
 * What it can do in another's turn, such as giving up a long action. In its own, the dock has these.
 * @param {{scene: Scene, id: string}} props
 */
function OutOfTurn({ scene: { fight, view, rules, send }, id }) {
  const waits = view.status === "running" && !view.turn.actors.includes(id) && view.prompt?.combatant !== id;
  const { value, fresh } = useLoad((signal) => (waits ? fight.actions(id, signal) : null), [view.version]);
  if (!fresh || !value?.actions.length) return null;
  return html`<div class="row">
    ${value.actions.map(({ command }) => button(rules.term(command.type), () => send(command, view.version), "small"))}
  </div>`;
}

/** Its sheet, without what belongs to this fight alone. @param {Combatant} combatant */
function asItJoined({ sheet }) {
  return omitting(sheet ?? {}, ["position", "seat", "hidden"]);
}

/** @param {Fields} fields @param {string[]} names */
function omitting(fields, names) {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}

/** A hand names its weapon by id. @param {Rules} rules @param {Combatant} combatant @returns {Rules} */
function withOwnNames(rules, combatant) {
  return {
    ...rules,
    knows: (word) => !!nameOnSheet(word, combatant) || rules.knows(word),
    thing: (id) => rules.thing(id, combatant),
  };
}

/** The fields that hold something. @param {Rules} rules @param {object} fields @returns {[string, string][]} */
function pairs(rules, fields) {
  /** @type {[string, string][]} */
  const all = Object.entries(fields).map(([name, value]) => [
    rules.term(name),
    fieldInWords(rules, name, value),
  ]);
  return all.filter(([, text]) => text !== "");
}

/** A word may have a sense of its own in a field. What a weakness is `to` may be an element. @param {Rules} rules @param {string} field @param {unknown} value */
function fieldInWords(rules, field, value) {
  // The glossary also has bare prefixes such as `kind:`, which an empty value must not be taken for.
  if (value === "") return "";
  const sense = typeof value === "string" && `${field === "to" ? "element" : field}:${value}`;
  return sense && rules.knows(sense) ? rules.term(sense) : inWords(rules, value);
}

/** @param {Rules} rules @param {unknown} value @returns {string} */
export function inWords(rules, value) {
  if (typeof value === "string") return rules.knows(value) ? rules.thing(value) : value;
  if (typeof value === "number") return String(value);
  if (value === true) return "✓";
  if (!value) return "";
  if (Array.isArray(value)) {
    const items = value.map((item) => inWords(rules, item)).filter(Boolean);
    return items.join(typeof value[0] === "object" ? "\n" : ", ");
  }
  const {
    id,
    name,
    name_ja: japanese,
    item,
    count,
    stat,
    value: by,
    combatant: _,
    ...rest
  } = /** @type {Fields} */ (value);
  const ownName = (language() === "ja" && japanese) || name || japanese;
  const amount = stat ? `${Number(by) < 0 ? "" : "+"}${by}` : Number(count) > 1 && `×${count}`;
  const title = [ownName || inWords(rules, id ?? item ?? stat), amount].filter(Boolean).join(" ");
  const details = pairs(rules, rest)
    .filter(([, text]) => text !== "0")
    .map((pair) => pair.join(" "))
    .join(", ");
  return title && details ? `${title} (${details})` : String(title || details);
}

/** @param {{scene: Scene, combatant: Combatant}} props */
function Exports({ scene: { fight, view }, combatant }) {
  const query = { combatant: combatant.id, at: view.version };
  const piece = (/** @type {string} */ format) => fight.transport.blob(`${fight.path}/${format}`, { query });
  const ccfolia = () => attempt(async () => copy(await (await piece("ccfolia")).text()));
  const udonarium = () => attempt(async () => save(await piece("udonarium"), `${combatant.name}.zip`));
  return html`<button class="small" onClick=${ccfolia}>${t("Copy for CCFOLIA")}</button>
    <button class="small" onClick=${udonarium}>${t("Save for Udonarium")}</button>`;
}
