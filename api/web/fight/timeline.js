// Scrubbing, stepping and playing through a fight; a link to a moment, and a fork from it.

import { go, linkTo } from "../address.js";
import { undo } from "../gm/undo.js";
import { ChanceStrip } from "../simulation/win_chances.js";
import { button } from "../ui/button.js";
import { useKeys } from "../ui/keys.js";
import { attempt } from "../ui/notices.js";
import { copy } from "../ui/sharing.js";
import { html, useEffect, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Scene } from "../types.js" */

const STEP_MS = 700;

/** @param {{scene: Scene, at: number | null}} props */
export function Timeline({ scene, at }) {
  const { head, view, setAt } = scene;
  const version = at ?? head.version;
  const [playing, setPlaying] = useState(false);
  const show = (/** @type {number} */ to) => setAt(to >= head.version ? null : Math.max(to, 1));
  useEffect(() => {
    if (at === null) setPlaying(false);
    if (!playing || view.version !== at) return;
    const timer = setTimeout(() => show(version + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, at, view.version]);
  function toggle() {
    if (at === null) show(1);
    setPlaying(!playing);
  }
  const [back, forward] = [() => show(version - 1), () => show(version + 1)];
  useKeys({ ",": back, ".": forward, p: toggle, l: () => setAt(null) });
  const scrub = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    show(event.currentTarget.valueAsNumber);
  /** @param {string} name @param {string} path @param {() => void} onClick */
  const icon = (
    name,
    path,
    onClick,
  ) => html`<button class="quiet icon" data-repeats aria-label=${name} title=${name} onClick=${onClick}>
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>
  </button>`;
  return html`<${ChanceStrip} scene=${scene} />
  <div class=${at === null ? "timeline" : "timeline past"}>
    ${icon(t("Step back"), "M3 3h2v10H3zM13 3v10L6 8z", back)}
    ${
      playing
        ? icon(t("Pause"), "M4 3h3v10H4zM9 3h3v10H9z", toggle)
        : icon(t("Replay"), "M4 2l10 6l-10 6z", toggle)
    }
    ${icon(t("Step forward"), "M11 3h2v10h-2zM3 3v10l7-5z", forward)}
    <input type="range" min="1" max=${head.version} value=${version} onInput=${scrub}
      aria-label=${t("Timeline")} />
    <span class="count">${version} / ${head.version}</span>
    <div class="row"><${Uses} scene=${scene} version=${version} /></div>
  </div>`;
}

/** @param {{scene: Scene, version: number}} props */
function Uses({ scene, version }) {
  const { session, fight, head, live } = scene;
  const [undoing, setUndoing] = useState(false);
  if (live) {
    if (!session.isGm || head.status === "closed") return null;
    const undoOnce = async () => {
      setUndoing(true);
      await attempt(() => undo(scene));
      setUndoing(false);
    };
    return html`<button class="small" disabled=${undoing || version === 1} onClick=${undoOnce}>
      ${t("Undo")}
    </button>`;
  }
  const link = () => copy(linkTo(session, { fight: fight.id, at: version }));
  const fork = async () => go({ fight: (await fight.fork(version)).id });
  return html`<button class="small" onClick=${link}>${t("Link")}</button>
    ${session.isGm && button(t("Fork from here"), fork, "small")}
    <button class="small primary" onClick=${() => scene.setAt(null)}>${t("Back to now")}</button>`;
}
