// Tells someone that play is waiting for them when they cannot see the dock: they are looking at the past,
// have scrolled away, are drawing the map, have a sheet or a dialog over it, or are in another tab.

import { questionOf } from "../acting/prompt.js";
import { notify } from "../ui/notices.js";
import { html, useEffect, useLayoutEffect, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { callBack } from "./alerts.js";

/** @import { Scene } from "../types.js" */

const NOTICE_MS = 8000;

/** What this seat is wanted for now, in words. @param {Scene} scene */
function wantedFor(scene) {
  const { head, session } = scene;
  const { prompt } = head;
  const own = head.combatants.filter(({ seat }) => (seat ? seat === session.me.seat : session.isGm));
  if (prompt) {
    const asked = prompt.kind === "claim" ? session.isGm : own.some(({ id }) => id === prompt.combatant);
    return asked ? questionOf(scene, prompt) : null;
  }
  // It is nearly always the turn of one of the GM's monsters, so only players are told of turns.
  const actor = session.isGm ? undefined : own.find(({ id }) => head.turn.actors.includes(id));
  return actor && head.status === "running" ? t("{name}'s turn", { name: actor.name }) : null;
}

/** @param {unknown[]} inputs The dock is looked up again when these change. */
function useDockInSight(inputs) {
  const [inSight, setInSight] = useState(true);
  useEffect(() => {
    const dock = document.querySelector(".dock");
    const observer = new IntersectionObserver(
      (seen) => setInSight(Number(seen.at(-1)?.intersectionRatio) > 0.5),
      {
        threshold: 0.5,
      },
    );
    if (dock) observer.observe(dock);
    return () => observer.disconnect();
  }, inputs);
  return inSight;
}

/** @param {{scene: Scene, drawing: boolean, covered: boolean, onReturn: () => void}} props */
export function Attention({ scene, drawing, covered, onReturn }) {
  const wanted = wantedFor(scene);
  const inSight = useDockInSight([drawing, scene.live]);
  // An ordinary effect waits for a frame, which a tab out of sight does not draw.
  useLayoutEffect(() => {
    document.title = wanted ? `● ${wanted} · Ransen` : "Ransen";
    if (wanted && scene.head.prompt && document.querySelector("dialog[open]")) notify(wanted, NOTICE_MS);
    const withdraw = wanted && document.hidden && callBack(wanted, scene.head.name);
    return () => {
      document.title = "Ransen";
      if (withdraw) withdraw();
    };
  }, [wanted, scene.head.prompt?.id, scene.head.round]);
  if (!wanted || (scene.live && inSight && !drawing && !covered)) return null;
  return html`<p class="attention" role="alert">
    <strong>${wanted}</strong>
    <button class="small primary" onClick=${onReturn}>${t("Go there")}</button>
  </p>`;
}
