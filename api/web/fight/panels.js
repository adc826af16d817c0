// The tabs beside the board.

import { AuditPanel } from "../audit/panel.js";
import { SheetPanel } from "../combatants/sheet.js";
import { GmPanel } from "../gm/panel.js";
import { Characters } from "../sheets/characters.js";
import { OddsPanel } from "../simulation/panel.js";
import { seesChances } from "../simulation/win_chances.js";
import { Tabs } from "../ui/tabs.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { Log } from "./log.js";

/** @import { Selecting } from "../types.js" */

/** The selected combatant's sheet sits above whichever tab is open. @param {Selecting} props */
export function Panels(props) {
  const { head, view, session } = props.scene;
  const [tab, setTab] = useState("log");
  const disputes = head.open_disputes.length;
  const tabs = [
    { value: "log", label: t("Log"), Panel: Log },
    { value: "audit", label: t("Audit") + (disputes ? ` (${disputes})` : ""), Panel: AuditPanel },
    ...(seesChances(props.scene) ? [{ value: "odds", label: t("Odds"), Panel: OddsPanel }] : []),
    ...(session.isGm ? [{ value: "gm", label: "GM", Panel: GmPanel }] : []),
    ...(session.me.role === "player"
      ? [{ value: "characters", label: t("My characters"), Panel: OwnCharacters }]
      : []),
  ];
  const combatant = view.combatants.find(({ id }) => id === props.selected);
  return html`<aside class="panels">
    ${combatant && html`<${SheetPanel} key=${combatant.id} ...${props} combatant=${combatant} />`}
    <${Tabs} tabs=${tabs} current=${tab} onPick=${setTab} />
    <div class="panel" role="tabpanel"><${tabs.find(({ value }) => value === tab)?.Panel} ...${props} /></div>
  </aside>`;
}

/** @param {Selecting} props */
function OwnCharacters({ scene: { session, rules } }) {
  return html`<${Characters} session=${session} ruleset=${rules.id} />`;
}
