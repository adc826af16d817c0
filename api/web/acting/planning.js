// From picks on the board to a command: who acts, their legal actions, and the preview of the chosen one.

import { covers } from "../board/geometry.js";
import { useLoad } from "../ui/loading.js";
import { attempt } from "../ui/notices.js";
import { useMemo, useRef, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { aimed, entryOf, movesIn, plainOffers } from "./offers.js";
import {
  aimedAt,
  atEarlierParts,
  featsOf,
  mostTargets,
  picksOf,
  takesTargets,
  toggled,
  withOptions,
} from "./targets.js";

/** @import { Cell, Combatant, Command, Fields, Offer, Scene } from "../types.js" */
/** @import { Pick } from "./targets.js" */

/**
 * @typedef {object} Plan
 * @property {Offer | null} offer Null when the GM moves a token outside the rules.
 * @property {Command | null} command Null until a target or cell is picked.
 * @property {Cell} [cell] Where a second pick confirms it.
 * @property {boolean} [guessed] Whether it came from a pick on the board, and not from the menu.
 * @property {boolean} [suggested] Whether the player has yet to pick anything for it.
 */
/** @typedef {ReturnType<typeof usePlanning>} Planning */

/** @type {Offer[]} */
const NONE = [];
const HOVER_MS = 60;
const ON_OPPONENTS = ["DeclareAttack", "Loot"];

/** Whose actions to show. @param {Scene} scene @param {(string | null | undefined)[]} wanted */
function actorOf({ view, live, commands, session }, wanted) {
  if (!live || view.status === "closed") return undefined;
  const mine = view.combatants.filter(commands);
  if (view.prompt) return mine.find(({ id }) => id === view.prompt?.combatant);
  const acts = (/** @type {Combatant} */ { id, state }) =>
    view.status === "running" ? view.turn.actors.includes(id) : state === "active";
  const able = mine.filter(acts);
  const [preferred] = wanted.flatMap((id) => able.filter((each) => each.id === id));
  const places = !session.isGm && view.starting_cells.length > 0;
  return preferred ?? (view.status === "setup" && !places ? undefined : able[0]);
}

/** Those who stand come first. @param {Scene} scene @param {Cell} cell */
export function occupants({ view }, cell) {
  const there = view.combatants.filter((each) => each.state !== "fled" && covers(each, cell));
  return there.sort((a, b) => Number(b.state === "active") - Number(a.state === "active"));
}

/** @param {Scene} scene @param {string | null} selected */
export function usePlanning(scene, selected) {
  const { fight, view, playVersion } = scene;
  // Looking at a foe's sheet does not change who acts.
  const last = useRef(/** @type {string | undefined} */ (undefined));
  const actor = actorOf(scene, [selected, last.current]);
  last.current = actor?.id;
  const actions = useLoad((signal) => actor && fight.actions(actor.id, signal), [actor?.id, playVersion]);
  const listed = (actions.fresh && actions.value?.actions) || NONE;
  const offers = useMemo(() => plainOffers(listed), [listed]);
  const moves = useMemo(() => movesIn(offers), [offers]);
  const scope = `${actor?.id} ${playVersion} ${scene.live}`;
  const [plan, setPlan] = useUntil(scope, /** @type {Plan | null} */ (null));
  const [hover, setHover] = useUntil(scope, /** @type {Plan | null} */ (null));
  const [settings, setSettings] = useSettings(plan?.offer);
  const [sending, setSending] = useState(false);
  // Once a receipt is back, what is on screen is out of date until the feed catches up.
  const busy = sending || (scene.live && (fight.version ?? 0) > view.version);

  const offer = plan?.offer ?? null;
  const [struck, setStruck] = useUntil(`${actor?.id} ${view.round}`, /** @type {Pick[]} */ ([]));
  const command = plan?.command
    ? withOptions(offer, atEarlierParts(offer, plan.command, struck), settings)
    : null;
  const hovered = hover?.command && {
    ...atEarlierParts(hover.offer, hover.command, struck),
    ...(hover.offer === offer && settings),
  };
  const shown = command ?? hovered ?? null;
  const picks = offer ? picksOf(offer, command) : [];
  // On the board, a second pick of a body confirms the looting. Its buttons pick several.
  const loots = offer?.command.type === "Loot";
  const most = offer && !loots ? mostTargets(offer, featsOf({ ...offer.command, ...settings })) : 1;
  const inputs = [JSON.stringify(shown), playVersion];
  const preview = useLoad((signal) => shown && fight.preview(shown, signal), inputs, command ? 0 : HOVER_MS);
  return {
    actor,
    actions,
    offers,
    moves,
    plan,
    setPlan,
    setHover,
    settings,
    setSettings,
    command,
    shown,
    busy,
    forecast: (preview.fresh && preview.value) || null,
    /** It stays while the next is on its way, for controls that should not flicker. */
    lastForecast: command && preview.value,
    refusal: command ? preview.error : undefined,
    picks,
    most,
    /** Picks a target or a part, or takes it out again. @param {Pick} target */
    pick(target) {
      if (!offer) return;
      const room = loots ? offer.targets.length : most;
      const cell = picks.some(({ id }) => id === target.id) ? plan?.cell : undefined;
      setPlan({ offer, cell, guessed: plan?.guessed, command: aimedAt(offer, toggled(picks, target, room)) });
    },
    /** @param {Cell} cell @returns {Plan | null} */
    planFor(cell) {
      const there = occupants(scene, cell);
      const target = offer && takesTargets(offer) && there.find((each) => mayAimAt(offer, each));
      if (!offer || !target || (plan?.guessed && target.side === actor?.side))
        return planFor(there, cell, actor, offers, plan);
      const aim =
        most > 1 && !plan?.suggested ? toggled(picks, { id: target.id }, most) : [{ id: target.id }];
      return { offer, cell, guessed: plan?.guessed, command: aimedAt(offer, aim) };
    },
    async send(/** @type {Command} */ chosen) {
      if (busy) return;
      setSending(true);
      if (chosen.type === "DeclareAttack") setStruck(picks);
      await attempt(() => scene.send(chosen, view.version));
      setSending(false);
    },
  };
}

/**
 * A spell or an ability may go to someone who is not listed, such as a foe to heal, or one whom a feat
 * brings into range. The preview judges that.
 * @param {Offer} offer @param {Combatant} combatant
 */
function mayAimAt(offer, { id }) {
  return offer.targets.includes(id) || entryOf(offer) !== undefined;
}

/**
 * With no action chosen from the menu, a free cell means a move, and an opponent means an attack.
 * @param {Combatant[]} there @param {Cell} cell @param {Combatant | undefined} actor
 * @param {Offer[]} offers @param {Plan | null} plan @returns {Plan | null}
 */
function planFor(there, cell, actor, offers, plan) {
  const armed = plan?.offer?.choose && !plan.guessed ? plan.offer : null;
  const attacks = offers.filter(({ command }) => ON_OPPONENTS.includes(command.type));
  const tried = armed?.choose === "to" || !armed ? [armed ?? attacks, movesIn(offers)].flat() : [armed];
  const targets = armed ? there : there.filter(({ side }) => side !== actor?.side);
  for (const offer of tried) {
    const command = aimed(offer, cell, targets);
    if (command) return { offer, command, cell, guessed: !armed };
  }
  return null;
}

/** The GM puts a token anywhere, as a ruling. @param {string} combatant @param {Cell} cell @returns {Plan} */
export function placing(combatant, cell) {
  const reason = t("Placed by the GM");
  return { offer: null, cell, command: { type: "SetPosition", combatant, position: cell, reason } };
}

/**
 * State that falls back to `initial` when `scope` changes.
 * @template T @param {unknown} scope @param {T} initial @returns {[T, (value: T) => void]}
 */
function useUntil(scope, initial) {
  const [held, hold] = useState({ scope, value: initial });
  return [held.scope === scope ? held.value : initial, (value) => hold({ scope, value })];
}

/**
 * What was typed for an offer. `end_turn` stays ticked for its type, so that many monsters go quickly.
 * @param {Offer | null | undefined} offer @returns {[Fields, (settings: Fields) => void]}
 */
function useSettings(offer) {
  const [endsTurn] = useState(new Set());
  const type = offer?.command.type;
  const [typed, setTyped] = useUntil(offer, /** @type {Fields} */ ({}));
  /** @param {Fields} settings */
  function set(settings) {
    if (settings.end_turn) endsTurn.add(type);
    else endsTurn.delete(type);
    setTyped(settings);
  }
  return [endsTurn.has(type) ? { ...typed, end_turn: true } : typed, set];
}
