// The dock's row for autoplay: one click plays a combatant or its side.

import { button } from "../ui/button.js";
import { attempt } from "../ui/notices.js";
import { html, useEffect } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { causeOf, skipAhead } from "./pacing.js";
import { goOn, play } from "./requests.js";
import { chooseStanding, setAutoplay } from "./standing.js";

/** @import { Combatant, Scene } from "../types.js" */

/**
 * Whom "the side" means. Beside a monster, it leaves out the characters that players command.
 * @param {Scene} scene @param {Combatant} actor
 */
export function comrades({ view }, actor) {
  const side = view.combatants.filter(({ side, state }) => side === actor.side && state === "active");
  return side.filter(({ seat }) => actor.seat || !seat).map(({ id }) => id);
}

/** @param {{scene: Scene, actor?: Combatant, onPlan: () => void}} props */
export function AutoplayBar({ scene, actor, onPlan }) {
  const { view, live, session, fight } = scene;
  const mine = view.combatants.filter(scene.commands);
  useEffect(() => void (live && attempt(() => goOn(scene))), [view, live]);
  if (!live || view.status !== "running") return null;
  if (causeOf(view)?.by.autoplay && (fight.version ?? 0) > view.version) {
    return html`<div class="row autoplay">${button(t("Skip ahead"), () => skipAhead(fight), "small")}</div>`;
  }
  const paused = mine.filter(({ autoplay }) => autoplay === "paused");
  const count = mine.filter(({ autoplay }) => autoplay === "playing").length;
  const side = actor && session.isGm ? comrades(scene, actor) : [];
  const standing = count > 0 ? t("On autoplay: {count}", { count }) : t("Leave on autoplay…");
  return html`<div class="row autoplay" role="group" aria-label=${scene.rules.term("autoplay")}>
    ${paused.length > 0 && button(t("Resume autoplay"), () => setAutoplay(scene, paused, "playing"), "small primary")}
    ${side.length > 1 && button(t("Play the side"), () => play(scene, { actors: side }), "small")}
    ${actor && session.isGm && button(t("Play this one"), () => play(scene, { actors: [actor.id] }), "small")}
    ${actor && button(session.isGm ? t("Plan…") : t("Suggest a turn"), onPlan, "small")}
    ${mine.length > 0 && button(standing, () => chooseStanding(scene), "small quiet")}
  </div>`;
}
