// The board in play, and the dock under it. A first pick shows what would happen, and a second does it.

import { Dock } from "../acting/dock.js";
import { PartsOnBoard } from "../acting/plan_bar.js";
import { occupants, placing, usePlanning } from "../acting/planning.js";
import { Impacts } from "../autoplay/impacts.js";
import { PlanStage } from "../autoplay/plan.js";
import { Board } from "../board/board.js";
import { cellAt, sameCell } from "../board/geometry.js";
import { Chances, Course, Destination, Reach, Sights } from "../board/marks.js";
import { Floor, Ground, MeleeAreas, Walls } from "../board/terrain.js";
import { Tokens } from "../board/tokens.js";
import { html, useMemo, useState } from "../vendor/libraries.js";

/** @import { Cell, Combatant, Point, Selecting } from "../types.js" */
/** @import { Planning } from "../acting/planning.js" */

/** @param {Selecting} props */
export function Stage(props) {
  const { scene, selected, selectToPlay, onDraw } = props;
  const { view } = scene;
  const planning = usePlanning(scene, selected);
  const { actor, plan, shown, forecast, moves } = planning;
  const armed = plan?.offer?.choose === "to" ? undefined : plan?.offer;
  const reach = useMemo(() => (armed ? [armed] : moves), [armed, moves]);
  const sighted = view.combatants.filter(({ id }) => armed?.targets.includes(id));
  const picked = view.combatants.filter(
    ({ id }) => planning.most > 1 && planning.picks.some((it) => it.id === id),
  );
  const destination = shown?.to ?? shown?.position;
  const mover = view.combatants.find(({ id }) => id === (shown?.combatant ?? shown?.actor));
  const acting = view.prompt ? [view.prompt.combatant] : view.turn.actors;
  const focus = actor ?? view.combatants.find(({ id }) => id === (acting[0] ?? selected));
  const describe = (/** @type {Cell} */ cell) => String(occupants(scene, cell).map(({ name }) => name));
  // A plan belongs to the game as it stood, so it closes once play moves on.
  const [plannedAt, planAt] = useState(0);
  if (actor && plannedAt === scene.playVersion) {
    return html`<${PlanStage} scene=${scene} actor=${actor} onDone=${() => planAt(0)} />`;
  }
  return html`<${Board} map=${view.map} focus=${scene.live ? focus?.position : undefined} describe=${describe}
    overlay=${html`<${PartsOnBoard} scene=${scene} planning=${planning} />`} ...${gestures(props, planning)}>
      <${Floor} map=${view.map} />
      <${Reach} offers=${reach} combatants=${view.combatants} map=${view.map} mover=${actor} />
      <${MeleeAreas} areas=${view.melee_areas ?? []} />
      <${Walls} map=${view.map} />
      <${Ground} things=${view.ground} nameOf=${scene.rules.thing} />
      ${forecast && html`<${Course} forecast=${forecast} from=${actor?.position} />`}
      <${Tokens} combatants=${view.combatants} acting=${acting} selected=${selected} />
      <${Sights} targets=${sighted} />
      ${picked.map(({ position, size }) => html`<${Destination} cell=${position} size=${size} />`)}
      ${destination && html`<${Destination} cell=${destination} size=${mover?.size} />`}
      ${forecast && html`<${Chances} forecast=${forecast} combatants=${view.combatants} />`}
      <${Impacts} scene=${scene} />
    <//>
    <${Dock} scene=${scene} planning=${planning} select=${selectToPlay} onDraw=${onDraw}
      onPlan=${() => planAt(scene.playVersion)} />`;
}

/** @param {Selecting} selecting @param {Planning} planning */
function gestures({ scene, selected, select, selectToPlay }, planning) {
  const { actor, plan, command, planFor, setPlan, setHover } = planning;
  const { view, live } = scene;
  const arranges = live && scene.session.isGm && view.status !== "closed";
  const inSetup = arranges && view.status === "setup";
  const places = !scene.session.isGm && view.starting_cells.length > 0;
  const tokenAt = (/** @type {Point} */ point) => occupants(scene, cellAt(point)).at(0);
  const mayAct = (/** @type {Combatant} */ token) =>
    live && scene.commands(token) && (places || view.turn.actors.includes(token.id));

  /** @param {Point} point */
  function onPick(point) {
    const cell = cellAt(point);
    // Where several targets may be picked, a second pick takes one out again.
    if (command && planning.most === 1 && sameCell(cell, plan?.cell)) return planning.send(command);
    const [next, token] = [planFor(cell), tokenAt(point)];
    const placement = inSetup && selected && !token ? placing(selected, cell) : null;
    setPlan(next ?? placement);
    if (next || placement) selectToPlay(selected);
    else if (token && (inSetup || (token !== actor && mayAct(token)))) selectToPlay(token.id);
    else if (token || !inSetup) select(token?.id ?? null);
  }

  /** @param {Point} from @param {Point} to @param {boolean} dropped */
  function onDrag(from, to, dropped) {
    const token = tokenAt(from);
    if (!token) return setPlan(null);
    // A large token goes where the cell that was grabbed is dropped, unless it is dropped on someone.
    const [grabbed, under] = [cellAt(from), cellAt(to)];
    const shifted = cellAt([
      token.position[0] + under[0] - grabbed[0],
      token.position[1] + under[1] - grabbed[1],
    ]);
    const cell = (tokenAt(to) ?? token) === token ? shifted : under;
    if (sameCell(cell, token.position)) return setPlan(null);
    if (token !== actor && mayAct(token)) return selectToPlay(token.id);
    selectToPlay(selected);
    const next = (token === actor && planFor(cell)) || (arranges ? placing(token.id, cell) : null);
    if (dropped && inSetup && next?.command) planning.send(next.command);
    else if (dropped || !sameCell(cell, plan?.cell)) setPlan(next);
  }

  /** @param {Point} point */
  function grabs(point) {
    const token = tokenAt(point);
    return token !== undefined && (arranges || mayAct(token));
  }

  return {
    onPick,
    onDrag,
    grabs,
    onHover: (/** @type {Cell | null} */ cell) => setHover(cell && planFor(cell)),
  };
}
