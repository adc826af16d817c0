// The bar at the top of every screen.

import { fragment } from "../address.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { switchLanguage, t } from "../words/language.js";

/** @import { Markup, Session } from "../types.js" */

/** @param {{session?: Session, children?: Markup}} props */
export function Header({ session, children }) {
  return html`<header class="top">
    <a class="brand" href="#" title=${session?.tableName}>
      <img src="web/icon.svg" alt=${t("To the table", "卓へ戻る")} />
      <span>${t("Ransen", "乱戦")}</span>
    </a>
    <div class="where">${children}</div>
    ${session && html`<${Seat} session=${session} />`}
    <button class="quiet" lang=${t("ja", "en")} onClick=${switchLanguage}>${t("日本語", "English")}</button>
  </header>`;
}

/** @param {{session: Session}} props */
function Seat({ session: { me } }) {
  const role = label(me.role);
  return html`<a class="seat" href=${fragment({ tab: "seat" })} title=${t("Change seat", "席を替える")}>
    ${me.name !== role && html`<span>${me.name}</span>`}<span class="tag">${role}</span>
  </a>`;
}
