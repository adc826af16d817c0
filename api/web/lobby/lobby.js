// A table's own screen: its fights and rulings, and for the GM its seats, library and content.

import { fragment, go } from "../address.js";
import { Rulings } from "../audit/rulings.js";
import { Header } from "../ui/header.js";
import { Tabs } from "../ui/tabs.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { ContentEditor } from "./content.js";
import { Fights } from "./fights.js";
import { Library } from "./library.js";
import { Seats } from "./seats.js";

/** @import { RulingEntry, Session } from "../types.js" */

/** @param {{session: Session, tab?: string}} props */
export function Lobby({ session, tab }) {
  const forGm = [
    { value: "seats", label: t("Seats"), Body: Seats },
    { value: "library", label: t("Sheets"), Body: Library, byRuleset: true },
    { value: "content", label: t("Content"), Body: ContentEditor, byRuleset: true },
  ];
  const tabs = [
    { value: "fights", label: t("Fights"), Body: Fights, byRuleset: false },
    ...(session.isGm ? forGm : []),
    { value: "rulings", label: t("Rulings"), Body: TableRulings },
  ];
  const { value, Body, byRuleset } = tabs.find((each) => each.value === tab) ?? tabs[0];
  const [ruleset, setRuleset] = useState(session.rulesets[0].id);
  return html`<${Header} session=${session} />
    <main class="lobby">
      <h1>${session.tableName}</h1>
      <${Tabs} tabs=${tabs} current=${value} onPick=${(/** @type {string} */ picked) => go({ tab: picked })} />
      <div class="panel" role="tabpanel">
        ${
          byRuleset &&
          html`<div class="row">
          ${session.rulesets.map(
            ({ id, name }) => html`<button class="small" aria-pressed=${id === ruleset}
            onClick=${() => setRuleset(id)}>${name}</button>`,
          )}
        </div>`
        }
        <${Body} key=${ruleset} session=${session} ruleset=${ruleset} />
      </div>
    </main>`;
}

/** @param {{session: Session}} props */
function TableRulings({ session }) {
  /** @param {RulingEntry} entry */
  const uses = ({ fight, fight_name: name, version }) =>
    html`<a href=${fragment({ fight, at: version })}>${name} #${version}</a>`;
  return html`<${Rulings} session=${session} query=${{}} uses=${uses} />`;
}
