// The turn order, and everyone in the fight.

import { Badge, wholeHp } from "../board/tokens.js";
import { useLoad } from "../ui/loading.js";
import { usePhone } from "../ui/phone.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { entryName, partName } from "../words/vocabulary.js";

/** @import { Combatant, Scene, Selecting } from "../types.js" */

const TAGS_ON_A_PHONE = 2;
const TURNS_SHOWN = 24;
export const SCRUB_PAUSE_MS = 150;

/** @param {Selecting} props */
export function Roster(props) {
  const { scene } = props;
  const mostTags = usePhone() ? TAGS_ON_A_PHONE : Infinity;
  const sides = Map.groupBy(scene.view.combatants, ({ side }) => String(side));
  const section = (/** @type {string} */ side) =>
    sides.has(side) &&
    html`<section key=${side} data-side=${side}>
      <h2>${label(side)}</h2>
      ${sides.get(side)?.map((combatant) => card(props, combatant, mostTags))}
    </section>`;
  return html`<aside class="roster">
    <${TurnOrder} scene=${scene} />
    <div class="sides">${section("friendly")}</div>
    <div class="sides">${section("neutral")}${section("hostile")}</div>
    ${sides.size === 0 && html`<p class="muted">${t("Nobody is here yet.")}</p>`}
  </aside>`;
}

/** @param {{scene: Scene}} props */
function TurnOrder({ scene: { fight, view, live } }) {
  const running = view.status === "running";
  const { value } = useLoad(
    (signal) => (running ? fight.initiative({ at: view.version, signal }) : null),
    [view.version],
    live ? 0 : SCRUB_PAUSE_MS,
  );
  if (!running) return null;
  const byId = new Map(view.combatants.map((combatant) => [combatant.id, combatant]));
  const turns = (value?.order ?? []).filter(({ combatant }) => byId.has(combatant));
  return html`<section class="order">
    <h2>${t("Turn order")}</h2>
    <ol>
      ${turns.slice(0, TURNS_SHOWN).map(
        ({ combatant: id, count }) => html`<li title=${byId.get(id)?.name}>
        <${Badge} combatant=${byId.get(id)} /><span class="unseen">${byId.get(id)?.name}</span>${count}
      </li>`,
      )}
      ${turns.length > TURNS_SHOWN && html`<li>+${turns.length - TURNS_SHOWN}</li>`}
    </ol>
  </section>`;
}

/** @param {Selecting} selecting @param {Combatant} combatant @param {number} mostTags */
function card({ scene: { view, rules, session }, selected, reading, select }, combatant, mostTags) {
  const { id, name, state } = combatant;
  const { hp, maxHp } = wholeHp(combatant);
  const acting = view.turn.actors.includes(id);
  /** @param {string} text @param {string | null} [part] */
  const onPart = (text, part) => (part ? `${text} (${partName(part, combatant)})` : text);
  const tags = [
    state !== "active" && rules.term(state),
    combatant.hidden && label("hidden"),
    ...combatant.conditions.map(({ id, part }) => onPart(rules.thing(id), part)),
    ...combatant.effects.map((effect) => onPart(entryName({ ...effect, id: effect.ability }), effect.part)),
    combatant.acted === true && state === "active" && rules.term("acted"),
  ].filter(Boolean);
  const isOwn = combatant.seat === session.me.seat;
  const shown = [
    isOwn && t("yours"),
    ...tags.slice(0, mostTags),
    tags.length > mostTags && `+${tags.length - mostTags}`,
  ].filter(Boolean);
  return html`<button key=${id} class=${`card ${state} ${isOwn ? "own" : ""}`} data-card=${id} aria-pressed=${id === selected}
    aria-current=${acting} onClick=${() => select(id === reading ? null : id)}>
    ${Badge({ combatant })}
    <span class="name">${acting && "▸ "}${name}</span>
    <span class="hp">${hp === null ? "HP ?" : `${hp}/${maxHp}`}</span>
    ${hp !== null && html`<progress max=${maxHp} value=${Math.max(hp, 0)} aria-hidden="true" />`}
    ${shown.length > 0 && html`<span class="tags">${shown.map((tag) => html`<span class="tag">${tag}</span>`)}</span>`}
  </button>`;
}
