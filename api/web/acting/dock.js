// Under the board: whose turn it is, and what they can do.

import { AutoplayBar } from "../autoplay/bar.js";
import { tierOf, wayOut } from "../board/marks.js";
import { Badge } from "../board/tokens.js";
import { useNews } from "../fight/news.js";
import { Recap } from "../fight/recap.js";
import { NextSteps } from "../gm/steps.js";
import { useKeys } from "../ui/keys.js";
import { Pending, useLoad } from "../ui/loading.js";
import { usePhone } from "../ui/phone.js";
import { html, useLayoutEffect } from "../vendor/libraries.js";
import { standing } from "../words/labels.js";
import { t } from "../words/language.js";
import { planOf, reachesOnlyAllies } from "./offers.js";
import { PlanBar } from "./plan_bar.js";
import { PromptCard, questionOf } from "./prompt.js";

/** @import { Combatant, Offer, Scene } from "../types.js" */
/** @import { Planning } from "./planning.js" */
/** @typedef {{scene: Scene, planning: Planning}} Playing */

// These have no target, option or odds, so one click sends them.
const AT_ONCE = ["BeginTurn", "EndTurn"];
const MOVING = ["Move", "Run", "TakeBackMove"];
const NUMBERED = 9;

/** @param {Playing & {select: (id: string) => void, onDraw: () => void, onPlan: () => void}} props */
export function Dock({ scene, planning, select, onDraw, onPlan }) {
  const { view, live, session } = scene;
  const playing = { scene, planning };
  const busy = planning.busy || !planning.actions.fresh;
  const recaps = usePhone() && !(live && view.status === "setup");
  const news = useNews(scene, recaps);
  useComingReminders(playing);
  if (view.prompt && live)
    return html`<div class="dock" aria-busy=${busy}><${PromptCard} ...${playing} /></div>`;
  return html`<div class=${`dock ${live ? view.status : "past"}`} aria-busy=${busy}>
    <div class="row lead">
      <${Turn} ...${playing} select=${select} />
      ${live && session.isGm && html`<${NextSteps} scene=${scene} onDraw=${onDraw} />`}
      <${AutoplayBar} scene=${scene} actor=${planning.actor} onPlan=${onPlan} />
    </div>
    ${planning.actions.error && html`<${Pending} of=${planning.actions} />`}
    ${recaps && !planning.plan && html`<${Recap} scene=${scene} news=${news} />`}
    <${Menu} ...${playing} />
    <${planning.plan ? PlanBar : Advice} ...${playing} />
  </div>`;
}

/** @param {Playing & {select: (id: string) => void}} props */
function Turn({ scene, planning: { actor }, select }) {
  const { view, nameOf } = scene;
  if (view.status !== "running") {
    return html`<strong>${standing(view)}</strong>${
      actor &&
      html`<${Badge}
      combatant=${actor} />${actor.name}`
    }`;
  }
  if (view.prompt) return html`<strong>${questionOf(scene, view.prompt)}</strong>`;
  if (!actor) {
    const names = view.turn.actors.slice(0, NUMBERED).map(nameOf).join(t(", ")) || "GM";
    const waiting = t("Waiting for {names}", { names });
    return html`<strong>${scene.live ? waiting : t("To act: {names}", { names })}</strong>`;
  }
  const able = view.combatants.filter((each) => scene.commands(each) && view.turn.actors.includes(each.id));
  const others = able.filter((each) => each !== actor).slice(0, NUMBERED);
  const choice = (/** @type {Combatant} */ { id, name }) =>
    html`<button class="small" onClick=${() => select(id)}>${name}</button>`;
  return html`<${Badge} combatant=${actor} />
    <strong class="whose">${t("{name}'s turn", { name: actor.name })}</strong>
    ${others.length > 0 && html`<span class="muted">${t("or")}</span>`}
    ${others.length > 0 && html`<div class="others">${others.map(choice)}</div>`}`;
}

/** The legal actions say what the actor's turn will begin by reminding of. @param {Playing} playing */
function useComingReminders({ scene, planning: { actor, actions } }) {
  const coming = actions.fresh && actions.value?.reminders;
  // Before the paint, so that the banner does not shift the board just as it becomes usable.
  useLayoutEffect(() => {
    if (actor && coming) scene.remindAhead(coming.map((each) => ({ ...each, combatant: actor.id })));
  }, [coming]);
}

/** One button for each type of action; its weapons, spells or paces come next. @param {Playing} props */
function Menu({ scene, planning }) {
  const groups = [...Map.groupBy(planning.offers, ({ command }) => command.type)];
  const isPhone = usePhone();
  let number = 0;
  const items = groups.map(([type, offers]) => ({
    type,
    key: type === "EndTurn" ? "e" : String(++number <= NUMBERED ? number : ""),
    arm() {
      if (AT_ONCE.includes(type)) return planning.send(offers[0].command);
      const onFoe = type === "DeclareAttack" && offers.find((offer) => !reachesOnlyAllies(offer, scene.view));
      planning.setPlan(planOf(onFoe || offers[0], scene.view, offers));
    },
  }));
  useKeys(Object.fromEntries(items.map(({ key, arm }) => [key, arm])));
  // On a phone the menu can be longer than the dock, so ending the turn floats at its top right.
  const floats = (/** @type {{type: string}} */ { type }) => Number(isPhone && type === "EndTurn");
  return html`<div class="row menu" role="toolbar" aria-label=${t("Actions")}>
    ${items
      .toSorted((a, b) => floats(b) - floats(a))
      .map(
        ({ type, key, arm }) => html`<button key=${type} data-command=${type} onClick=${arm}
      aria-keyshortcuts=${key} aria-pressed=${planning.plan?.offer?.command.type === type}>
      ${scene.rules.term(type)}${key && html`<kbd aria-hidden="true">${key.toUpperCase()}</kbd>`}
    </button>`,
      )}
    <${TakeBack} scene=${scene} planning=${planning} />
  </div>`;
}

/** Shown after a move, until something else happens in the fight. @param {Playing} props */
function TakeBack({ scene: { fight, view, rules }, planning: { actor, send } }) {
  const moved = actor && actor.moved_m > 0 && actor.id;
  const latest = async () => (await fight.commits({ after: view.version - 1, limit: 1 }).next()).value;
  const { value: commit, fresh } = useLoad(() => (moved ? latest() : null), [moved, view.version]);
  if (!moved || !fresh || !MOVING.includes(commit?.command?.type) || commit.rolls.length > 0) return null;
  return html`<button class="quiet" data-command="TakeBackMove"
    onClick=${() => send({ type: "TakeBackMove", actor: moved })}>${rules.term("TakeBackMove")}</button>`;
}

/** @param {Playing} props */
function Advice({ scene: { view, live, session, rules }, planning: { actor, moves, offers } }) {
  if (live && view.status === "setup") {
    const advice = session.isGm
      ? t(
          "Drop sheets, rooms, maps or portraits on the board. Drag tokens into place, or select one and pick a cell.",
        )
      : moves.length > 0
        ? t("Pick a tinted cell to place your token, and again to confirm.")
        : t("The GM is setting up the fight.");
    return html`<p class="muted">${advice}</p>`;
  }
  if (offers.length === 0 || view.status !== "running") return null;
  const canFlee = moves.some(({ cells }) => cells.some((cell) => wayOut(view.map, cell, actor)));
  const paceOf = (/** @type {Offer} */ { command }) => rules.term(String(command.pace ?? command.type));
  return html`<p class="row muted advice">
    ${moves.map((move, place) => html`<span class=${`legend ${tierOf(place)}`}>${paceOf(move)}</span>`)}
    ${canFlee && html`<span class="legend exit">» ${t("Leaves the fight")}</span>`}
    ${t("Pick a cell or a foe to see what would happen, and again to do it.")}
  </p>`;
}
