// The audit tab: disputes, the browser's own check, and the records to take away.

import { Stakes } from "../simulation/win_chances.js";
import { button } from "../ui/button.js";
import { save } from "../ui/sharing.js";
import { html } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { settle } from "./corrections.js";
import { explain } from "./explanation.js";
import { Proof } from "./proof.js";
import { Rulings } from "./rulings.js";
import { showStatistics } from "./statistics.js";

/** @import { RulingEntry, Scene } from "../types.js" */

/** @param {{scene: Scene}} props */
export function AuditPanel({ scene }) {
  const { session, fight, head } = scene;
  /** @param {RulingEntry} dispute */
  const buttons = (dispute) => html`<div class="row">
    ${button(`#${dispute.target}`, () => explain(scene, Number(dispute.target)), "small")}
    ${session.isGm && !dispute.settlement && button(t("Settle"), () => settle(scene, dispute), "small primary")}
  </div>
  <${Stakes} scene=${scene} dispute=${dispute.version} settled=${Boolean(dispute.settlement)} />`;
  const download = async (/** @type {"table" | undefined} */ audience) => {
    save(await fight.export(audience), `${head.name}${audience ? " (public)" : ""}.jsonl`);
  };
  const transcript = async () => {
    save(
      await fight.transport.blob(`${fight.path}/transcript`, { query: { lang: language() } }),
      `${head.name}.md`,
    );
  };
  return html`<h3>${t("Disputes")}</h3>
    <p class="muted">${t("Pick a line of the log to see why, or to dispute it.")}</p>
    <${Rulings} session=${session} query=${{ fight: fight.id, kind: "dispute" }}
      stamp=${String(head.open_disputes)} uses=${buttons} />
    <h3>${t("History and dice")}</h3>
    <${Proof} scene=${scene} />
    <h3>${t("Records")}</h3>
    <div class="row">
      ${button(t("Statistics"), () => showStatistics(scene), "small")}
      ${button(t("Transcript"), transcript, "small")}
      ${button(t("Public export"), () => download("table"), "small")}
      ${(session.isGm || head.disclosed) && button(t("Full export"), () => download(undefined), "small")}
    </div>`;
}
