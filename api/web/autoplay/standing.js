// Choosing who is left on autoplay.

import { Badge } from "../board/tokens.js";
import { Form, openDialog } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Combatant, Scene } from "../types.js" */

/** @param {Scene} scene @param {Combatant[]} combatants @param {"playing" | "off"} state */
export async function setAutoplay({ send }, combatants, state) {
  const actors = combatants.filter(({ autoplay }) => autoplay !== state).map(({ id }) => id);
  if (actors.length > 0) await send({ type: "SetAutoplay", actors, state });
}

/** @param {Scene} scene */
export function chooseStanding(scene) {
  return openDialog(t("Who plays itself"), (close) => html`<${Choosing} scene=${scene} close=${close} />`);
}

/** @param {{scene: Scene, close: () => void}} props */
function Choosing({ scene, close }) {
  const mine = scene.head.combatants.filter(scene.commands);
  const [ticked, tick] = useState(mine.filter(({ autoplay }) => autoplay !== "off"));
  const monsters = mine.filter(({ pc, seat }) => !pc && !seat);
  async function save() {
    const others = mine.filter((each) => !ticked.includes(each));
    await setAutoplay(scene, others, "off");
    await setAutoplay(scene, ticked, "playing");
    close();
  }
  /** @param {Combatant} each */
  const toggle = (each) =>
    tick(ticked.includes(each) ? ticked.filter((it) => it !== each) : [...ticked, each]);
  return html`<${Form} action=${t("Save")} onSubmit=${save}>
    <p class="muted">${t("Those ticked take their turns and answer their prompts by themselves.")}</p>
    <div class="row">
      ${monsters.length > 0 && html`<button type="button" class="small" onClick=${() => tick(monsters)}>${t("All but the PCs")}</button>`}
      <button type="button" class="small" onClick=${() => tick([])}>${t("Nobody")}</button>
    </div>
    ${mine.map(
      (each) => html`<label key=${each.id} class="row">
        <input type="checkbox" checked=${ticked.includes(each)} onChange=${() => toggle(each)} />
        <${Badge} combatant=${each} />${each.name}
      </label>`,
    )}
  <//>`;
}
