// The turn order, and everyone in the fight.

import { Badge, wholeHp } from "../board/tokens.js";
import { useLoad } from "../ui/loading.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { entryName, partName } from "../words/vocabulary.js";

/** @import { Combatant, Scene, Selecting } from "../types.js" */

const SIDES = ["friendly", "neutral", "hostile"];
const TURNS_SHOWN = 24;
export const SCRUB_PAUSE_MS = 150;

/** @param {Selecting} props */
export function Roster({ scene, selected, select }) {
  const sides = Map.groupBy(scene.view.combatants, ({ side }) => String(side));
  return html`<aside class="roster">
    <${TurnOrder} scene=${scene} />
    ${SIDES.filter((side) => sides.has(side)).map(
      (side) => html`<section key=${side}>
      <h2>${label(side)}</h2>
      ${sides.get(side)?.map((combatant) => card(scene, combatant, combatant.id === selected, select))}
    </section>`,
    )}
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

/** @param {Scene} scene @param {Combatant} combatant @param {boolean} selected @param {Selecting["select"]} select */
function card({ view, rules, session }, combatant, selected, select) {
  const { id, name, state } = combatant;
  const { hp, maxHp } = wholeHp(combatant);
  const acting = view.turn.actors.includes(id);
  /** @param {string} text @param {string | null} [part] */
  const onPart = (text, part) => (part ? `${text} (${partName(part, combatant)})` : text);
  const tags = [
    combatant.seat === session.me.seat && t("yours"),
    state !== "active" && rules.term(state),
    combatant.hidden && label("hidden"),
    combatant.acted === true && state === "active" && rules.term("acted"),
    ...combatant.conditions.map(({ id, part }) => onPart(rules.thing(id), part)),
    ...combatant.effects.map((effect) => onPart(entryName({ ...effect, id: effect.ability }), effect.part)),
  ].filter(Boolean);
  return html`<button key=${id} class=${`card ${state}`} data-card=${id} aria-pressed=${selected}
    aria-current=${acting} onClick=${() => select(selected ? null : id)}>
    ${Badge({ combatant })}
    <span class="name">${acting && "▸ "}${name}</span>
    <span class="hp">${hp === null ? "HP ?" : `${hp}/${maxHp}`}</span>
    ${hp !== null && html`<progress max=${maxHp} value=${Math.max(hp, 0)} aria-hidden="true" />`}
    ${tags.length > 0 && html`<span class="tags">${tags.map((tag) => html`<span class="tag">${tag}</span>`)}</span>`}
  </button>`;
}
