// The tab of odds: the GM's simulator, and the chance to win along the fight.

import { button } from "../ui/button.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { openSimulator } from "./dialog.js";
import { modeNames } from "./form.js";
import { Progress, useWatch } from "./jobs.js";
import { Chances } from "./win_chances.js";

/** @import { Scene } from "../types.js" */

const MODES = /** @type {const} */ (["simulate", "balance", "compare"]);

/** @param {{scene: Scene}} props */
export function OddsPanel({ scene }) {
  const watch = useWatch(scene.fight, "simulation");
  return html`${
    scene.session.isGm &&
    html`<h3>${t("How will it go?")}</h3>
      <p class="muted">${t("The server plays this fight many times, with dice of its own. Players do not see the results.")}</p>
      <div class="row">${MODES.map((mode) => button(modeNames()[mode], () => openSimulator(scene, mode)))}</div>
      ${watch.running && html`<${Progress} watch=${watch} mayCancel />`}`
  }
    ${scene.head.status !== "setup" && html`<${Chances} scene=${scene} />`}`;
}
