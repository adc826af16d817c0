// A table's own screen: its fights and rulings, a player's characters, and the GM's seats, library and content.

import { fragment, go } from "../address.js";
import { Rulings } from "../audit/rulings.js";
import { ImportButton, importFiles } from "../imports/dialog.js";
import { useDroppedFiles } from "../imports/dropping.js";
import { WaitingNumbers } from "../imports/numbers.js";
import { Characters } from "../sheets/characters.js";
import { Library } from "../sheets/library.js";
import { WaitingSheets } from "../sheets/proposals.js";
import { Header } from "../ui/header.js";
import { Pending, useLoad } from "../ui/loading.js";
import { Tabs } from "../ui/tabs.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";
import { ContentEditor } from "./content.js";
import { Fights } from "./fights.js";
import { Pictures } from "./pictures.js";
import { Seats } from "./seats.js";
import { usualRuleset } from "./usual_ruleset.js";

/** @import { RulingEntry, Session } from "../types.js" */

/** @param {{session: Session, tab?: string}} props */
export function Lobby({ session, tab }) {
  const forGm = [
    { value: "seats", label: t("Seats"), Body: Seats },
    { value: "library", label: t("Sheets"), Body: Library, byRuleset: true },
    { value: "content", label: t("Content"), Body: Content, byRuleset: true },
    { value: "pictures", label: t("Pictures"), Body: Pictures },
  ];
  const isPlayer = session.me.role === "player";
  const tabs = [
    { value: "fights", label: t("Fights"), Body: Fights, byRuleset: false },
    ...(session.isGm ? forGm : []),
    ...(isPlayer
      ? [{ value: "characters", label: t("My characters"), Body: Characters, byRuleset: true }]
      : []),
    { value: "rulings", label: t("Rulings"), Body: TableRulings },
  ];
  const { value, Body, byRuleset } = tabs.find((each) => each.value === tab) ?? tabs[0];
  const usual = useLoad(() => usualRuleset(session), [session]);
  const [chosen, setRuleset] = useState(/** @type {string | undefined} */ (undefined));
  const ruleset = chosen ?? usual.value;
  const [imports, setImports] = useState(0);
  /** @param {string} imported The ruleset of what has come in. The open tab is loaded again. */
  function onImport(imported) {
    setRuleset(imported);
    setImports((count) => count + 1);
  }
  /** @param {File[]} files */
  async function take(files) {
    const imported = await importFiles({
      session,
      ruleset: ruleset ?? (await usualRuleset(session)),
      files,
      sheetsOnly: value === "library",
    });
    if (imported) onImport(imported);
    if (imported && isPlayer) go({ tab: "characters" });
  }
  useDroppedFiles(session.isGm || isPlayer ? take : null);
  return html`<${Header} session=${session} />
    ${session.isGm && html`<${WaitingSheets} session=${session} onAccept=${onImport} />`}
    <main class="lobby">
      <h1>${session.tableName}</h1>
      ${session.isGm && ruleset && html`<${WaitingNumbers} key=${imports} session=${session} ruleset=${ruleset} onDone=${() => onImport(ruleset)} />`}
      <${Tabs} tabs=${tabs} current=${value} onPick=${(/** @type {string} */ picked) => go({ tab: picked })} />
      <div class="panel" role="tabpanel">
        ${
          byRuleset &&
          html`<div class="row">
          ${session.rulesets.map(
            (each) => html`<button class="small" aria-pressed=${each.id === ruleset}
            onClick=${() => setRuleset(each.id)}>${entryName(each)}</button>`,
          )}
        </div>`
        }
        ${
          ruleset
            ? html`<${Body} key=${`${ruleset} ${imports}`} session=${session} ruleset=${ruleset} onImport=${onImport} />`
            : html`<${Pending} of=${usual} />`
        }
      </div>
    </main>`;
}

/** @param {{session: Session, ruleset: string, onImport: (ruleset: string) => void}} props */
function Content({ session, ruleset, onImport }) {
  return html`<div class="row">
      <${ImportButton} session=${session} ruleset=${ruleset} sheetsOnly onDone=${onImport} />
    </div>
    <${ContentEditor} session=${session} ruleset=${ruleset} />`;
}

/** @param {{session: Session}} props */
function TableRulings({ session }) {
  /** @param {RulingEntry} entry */
  const uses = ({ fight, fight_name: name, version }) =>
    html`<a href=${fragment({ fight, at: version })}>${name} #${version}</a>`;
  return html`<${Rulings} session=${session} query=${{}} uses=${uses} />`;
}
