// A plan drawn on the board before it is played. The GM can change who takes part, their targets and places.

import { occupants } from "../acting/planning.js";
import { Board } from "../board/board.js";
import { cellAt, middleOf, through } from "../board/geometry.js";
import { Destination, Sights } from "../board/marks.js";
import { Floor, MeleeAreas, Walls } from "../board/terrain.js";
import { Tokens } from "../board/tokens.js";
import { button } from "../ui/button.js";
import { useKeys } from "../ui/keys.js";
import { Pending, useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { comrades } from "./bar.js";
import { follow, planOf, play, suggestionFor } from "./requests.js";

/** @import { Cell, Combatant, Point, Scene } from "../types.js" */
/** @import { Instruction, Turn } from "./requests.js" */
/** @typedef {{scene: Scene, actor: Combatant, onDone: () => void}} Props */

/** @param {Props} props */
export function PlanStage(props) {
  useKeys({ Escape: props.onDone });
  return html`<${props.scene.session.isGm ? OrderPlan : Suggested} ...${props} />`;
}

/** @param {Props} props */
function Suggested({ scene, actor, onDone }) {
  const turn = useLoad((signal) => suggestionFor(scene, actor.id, signal), [language()]);
  const { value } = turn;
  return html`<${PlanBoard} scene=${scene} turns=${value ? [value] : []} acting=${[actor.id]} selected=${null} />
    <div class="dock" aria-busy=${!turn.fresh}>
      ${value ? html`<p>${value.why}</p>` : html`<${Pending} of=${turn} />`}
      <div class="row">
        ${value && button(t("Play it"), () => follow(scene, value), "primary")}
        ${button(t("Cancel"), onDone)}
      </div>
    </div>`;
}

/** @param {Props} props */
function OrderPlan({ scene, actor, onDone }) {
  // Those whose turn comes later can be given their orders too.
  const done = scene.view.combatants.filter(({ acted }) => acted).map(({ id }) => id);
  const able = comrades(scene, actor).filter((id) => !done.includes(id));
  const [actors, setActors] = useState(able);
  const [selected, select] = useState(/** @type {string | null} */ (null));
  const [told, tell] = useState(/** @type {Record<string, Instruction>} */ ({}));
  const instructions = Object.fromEntries(Object.entries(told).filter(([id]) => actors.includes(id)));
  const order = { actors, instructions };
  const inputs = [JSON.stringify(order), language()];
  const plan = useLoad((signal) => (actors.length > 0 ? planOf(scene, order, signal) : []), inputs);
  const turns = plan.value ?? [];

  /** @param {Cell} cell */
  function onCell(cell) {
    const token = occupants(scene, cell).find(({ state }) => state === "active");
    if (token && able.includes(token.id)) return select(token.id === selected ? null : token.id);
    const change = token ? token.side !== actor.side && { target: token.id } : selected && { to: cell };
    if (!change) return;
    const changed = (selected ? [selected] : actors).map((id) => [id, { ...told[id], ...change }]);
    tell({ ...told, ...Object.fromEntries(changed) });
  }

  /** @param {string} id */
  function later(id) {
    const [name, target] = [scene.nameOf(id), told[id]?.target];
    return target
      ? t("{name} goes for {target} if its turn follows.", { name, target: scene.nameOf(target) })
      : t("{name} acts too if its turn follows.", { name });
  }

  /** @param {string} id */
  function line(id) {
    const included = actors.includes(id);
    const toggle = () => setActors(able.filter((each) => (each === id ? !included : actors.includes(each))));
    const why = included && (turns.find((turn) => turn.actor === id)?.why ?? (plan.fresh && later(id)));
    return html`<li key=${id} data-planned=${id}>
      <input type="checkbox" checked=${included} onChange=${toggle} aria-label=${scene.nameOf(id)} />
      <button class="quiet" aria-pressed=${id === selected} onClick=${() => select(id === selected ? null : id)}>
        ${why || scene.nameOf(id)}
      </button>
    </li>`;
  }

  const isUp = (/** @type {string} */ id) => scene.view.turn.actors.includes(id);
  const advice = selected
    ? t("Pick a foe for {name} to attack, or a cell to stand on.", { name: scene.nameOf(selected) })
    : t("Pick a foe for them all to attack, or one of them to change its plan.");
  return html`<${PlanBoard} scene=${scene} turns=${turns} acting=${actors} selected=${selected} onCell=${onCell} />
    <div class="dock" aria-busy=${!plan.fresh}>
      <div class="row">
        ${actors.length > 0 && button(t("Play it"), () => play(scene, order), "primary")}
        ${Object.keys(told).length > 0 && button(t("Let them choose"), () => tell({}))}
        ${button(t("Cancel"), onDone)}
        <span class="muted" aria-live="polite">${advice}</span>
      </div>
      ${plan.error && html`<${Pending} of=${plan} />`}
      <ul class="planned">${able.toSorted((a, b) => Number(isUp(b)) - Number(isUp(a))).map(line)}</ul>
    </div>`;
}

/** @param {{scene: Scene, turns: Turn[], acting: string[], selected: string | null, onCell?: (cell: Cell) => void}} props */
function PlanBoard({ scene, turns, acting, selected, onCell }) {
  const { map, combatants, melee_areas: areas = [] } = scene.view;
  const aimedAt = combatants.filter(({ id }) => turns.some(({ targets }) => targets.includes(id)));
  const describe = (/** @type {Cell} */ cell) => String(occupants(scene, cell).map(({ name }) => name));
  const focus = combatants.find(({ id }) => id === (selected ?? acting[0]))?.position;
  /** @param {Turn} turn */
  function drawn({ actor, path, targets }) {
    const mover = combatants.find(({ id }) => id === actor);
    if (!mover) return null;
    const end = { position: path.at(-1) ?? mover.position, size: mover.size };
    const aims = aimedAt.filter(({ id }) => targets.includes(id));
    return html`<g key=${actor} class=${selected && selected !== actor ? "intent faint" : "intent"}>
      <path class="walk" d=${through([mover.position, ...path])} />
      <path class="shot" d=${aims.map((target) => `M${middleOf(end)}L${middleOf(target)}`).join("")} />
      ${path.length > 0 && html`<${Destination} cell=${end.position} size=${end.size} />`}
    </g>`;
  }
  return html`<${Board} map=${map} focus=${focus} describe=${describe}
    onPick=${(/** @type {Point} */ point) => onCell?.(cellAt(point))}>
    <${Floor} map=${map} />
    <${MeleeAreas} areas=${areas} />
    <${Walls} map=${map} />
    ${turns.map(drawn)}
    <${Tokens} combatants=${combatants} acting=${acting} selected=${selected} />
    <${Sights} targets=${aimedAt} />
  <//>`;
}
