// The simulator's dialog: the question, the progress and the result.

import { openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";
import { Tabs } from "../ui/tabs.js";
import { html, useEffect, useRef, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { asChoices } from "./figures.js";
import { Asking, modeNames } from "./form.js";
import { Progress, useWatch } from "./jobs.js";
import { Results } from "./results.js";

/** @import { Scene } from "../types.js" */
/** @import { Mode } from "./form.js" */
/** @import { Watch } from "./jobs.js" */

/** @param {Scene} scene @param {Mode} mode */
export function openSimulator(scene, mode) {
  const body = (/** @type {() => void} */ close) =>
    html`<${Simulator} scene=${scene} first=${mode} close=${close} />`;
  return openDialog(t("Simulator"), body, "widest");
}

/** After a reload, it takes up the fight's latest simulation. @param {Watch} watch */
async function resume(watch) {
  const { transport, path } = watch.fight;
  const [latest] = (await transport.json("GET", `${path}/simulations`)).simulations;
  if (!["running", "done"].includes(latest?.status)) return;
  const job = await transport.json("GET", `${path}/simulations/${latest.id}`);
  if (!watch.job) watch.follow(job);
}

/** @param {{scene: Scene, first: Mode, close: () => void}} props */
function Simulator({ scene, first, close }) {
  const [mode, setMode] = useState(first);
  const watch = useWatch(scene.fight, "simulation");
  useEffect(() => void (watch.job || attempt(() => resume(watch))), []);
  const result = watch.job?.result;
  // On a phone the form fills the screen, so what follows it is brought into view.
  const answer = useRef(/** @type {HTMLElement | null} */ (null));
  const ran = useRef(false);
  useEffect(() => {
    ran.current ||= watch.running;
    if (ran.current) answer.current?.scrollIntoView({ block: result ? "start" : "nearest" });
  }, [watch.running]);
  return html`<div class="asking">
      <${Tabs} tabs=${asChoices(modeNames())} current=${mode} onPick=${setMode} />
      <${Asking} scene=${scene} mode=${mode} watch=${watch} />
    </div>
    <div ref=${answer}>
      <${Progress} watch=${watch} mayCancel />
      ${result && html`<${Results} key=${watch.path} scene=${scene} path=${watch.path} result=${result} close=${close} />`}
    </div>`;
}
