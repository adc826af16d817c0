// The party's chance to win along a fight, its turning points, and what a disputed commit did to it.

import { explain } from "../audit/explanation.js";
import { button } from "../ui/button.js";
import { useLoad } from "../ui/loading.js";
import { html } from "../vendor/libraries.js";
import { language, percent, t } from "../words/language.js";
import { Progress, useWatch } from "./jobs.js";

/** @import { Scene } from "../types.js" */
/** @import { Estimate, Swing, WinChances } from "./types.js" */

/** The chances follow from the fight's secrets. @param {Scene} scene */
export function seesChances({ session, head }) {
  return session.isGm || head.disclosed;
}

/** It spans the whole timeline, and a click on it shows that moment. @param {{scene: Scene, chances: WinChances}} props */
function Graph({ scene, chances: { moments = [], turning_points: turns = [] } }) {
  const { head, view, setAt } = scene;
  const x = (/** @type {number} */ version) => (100 * (version - 1)) / Math.max(head.version - 1, 1);
  const y = (/** @type {number} */ chance) => 96 - 92 * chance;
  /** @param {"chance" | "clean_chance"} goal @param {keyof Estimate} part */
  const points = (goal, part) => moments.map((each) => `${x(each.version)},${y(each[goal][part])}`);
  const [first, last] = [moments[0], moments[moments.length - 1]].map(({ version }) => x(version));
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function jump({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const wanted = 1 + ((clientX - left) / width) * (head.version - 1);
    const near = turns.find(({ version }) => Math.abs(x(version) - x(wanted)) * width < 1000);
    const version = near?.version ?? Math.max(Math.round(wanted), 1);
    setAt(version >= head.version ? null : version);
  }
  return html`<svg class="chances" role="img" aria-label=${t("The party's chance to win")} onClick=${jump}>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <polygon class="hostile" points=${`${first},0 ${points("chance", "value").join(" ")} ${last},0`} />
      <polygon class="friendly" points=${`${first},100 ${points("chance", "value").join(" ")} ${last},100`} />
      <polygon class="interval" points=${[...points("chance", "low"), ...points("chance", "high").reverse()].join(" ")} />
      <line class="even" x1="0" x2="100" y1="50" y2="50" />
      <polyline class="clean" points=${points("clean_chance", "value").join(" ")} />
      <polyline points=${points("chance", "value").join(" ")} />
      <line class="now" x1=${x(view.version)} x2=${x(view.version)} y1="0" y2="100" />
    </svg>
    ${turns.map(({ version, after }) => html`<circle cx=${`${x(version)}%`} cy=${`${y(after.value)}%`} r="5" />`)}
  </svg>`;
}

/** Above the timeline, once the fight has been charted. @param {{scene: Scene}} props */
export function ChanceStrip({ scene }) {
  const chances = useWatch(scene.fight, "timeline").job?.win_chances;
  const wanted = !scene.live || scene.head.status !== "running";
  return chances && wanted && seesChances(scene)
    ? html`<${Graph} scene=${scene} chances=${chances} />`
    : null;
}

/** @param {Swing} swing */
function swingText({ goal, before, after, change }) {
  const values = { before: percent(before.value), after: percent(after.value) };
  const margin = Math.round(50 * (change.high - change.low));
  const text =
    goal === "win"
      ? t("To win: {before} → {after}", values)
      : t("To win with every PC standing: {before} → {after}", values);
  return html`${text} <small class="muted">${t("±{margin} points", { margin })}</small>`;
}

/** @param {{scene: Scene, swing: Swing}} props */
function TurningPoint({ scene, swing }) {
  const { version } = swing;
  const told = useLoad(() => scene.fight.explanation(version, language()), [version, language()]);
  return html`<li>
    <div class="grow">
      <p class=${swing.change.value > 0 ? "rose" : "fell"}>${swingText(swing)}</p>
      <p>#${version} ${told.value?.headline}</p>
      <p class="muted story">${told.value?.steps.map(({ text }) => text).join(" ")}</p>
      <div class="row">
        ${button(t("Show on the board"), () => scene.setAt(version), "small")}
        ${button(t("What happened"), () => explain(scene, version), "small")}
      </div>
    </div>
  </li>`;
}

/** @param {{scene: Scene}} props */
export function Chances({ scene }) {
  const watch = useWatch(scene.fight, "timeline");
  const chances = watch.job?.win_chances;
  const turns = chances?.turning_points ?? [];
  const mayAsk =
    !watch.running && (watch.job?.status !== "done" || Number(chances?.version) < scene.playVersion);
  return html`<h3>${t("The party's chance to win")}</h3>
    ${mayAsk && html`<div class="row">${button(t("Find the turning points"), () => watch.start("win-chances", {}))}</div>`}
    <${Progress} watch=${watch} mayCancel=${scene.session.isGm} />
    ${
      chances &&
      html`<${Graph} scene=${scene} chances=${chances} />
        <p class="muted">${t("If both sides play well from each moment. The dotted line is the chance to win with every PC standing.")}</p>
        <h3>${t("Turning points")}</h3>
        ${watch.running && html`<p class="muted">${t("Loading…")}</p>`}
        ${watch.job?.status === "done" && turns.length === 0 && html`<p class="muted">${t("No single action clearly changed the chances.")}</p>`}
        <ul class="list turning-points">${turns.map((swing) => html`<${TurningPoint} key=${swing.version} scene=${scene} swing=${swing} />`)}</ul>`
    }`;
}

/** It is worked out anew once the dispute is `settled`. @param {{scene: Scene, dispute: number, settled: boolean}} props */
export function Stakes({ scene, dispute, settled }) {
  const watch = useWatch(scene.fight, `dispute ${dispute} ${settled}`);
  if (!seesChances(scene)) return null;
  const { contested, correction } = watch.job?.win_chances ?? {};
  const weigh = () => watch.start("win-chances", { dispute });
  return html`<div class="stakes">
    ${!contested && !watch.running && button(t("Did it matter?"), weigh, "small")}
    <${Progress} watch=${watch} mayCancel=${scene.session.isGm} />
    ${contested && html`<p><span class="tag">#${contested.version}</span> ${swingText(contested)}</p>`}
    ${correction && html`<p><span class="tag">${scene.rules.term("correction")}</span> ${swingText(correction)}</p>`}
  </div>`;
}
