// The bar at the top of every screen.

import { fragment } from "../address.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { language, switchLanguage, t } from "../words/language.js";
import { attempt } from "./notices.js";

/** @import { Markup, Session } from "../types.js" */

const LANGUAGES = { en: "English", ja: "日本語" };

/** @param {{session?: Session, children?: Markup}} props */
export function Header({ session, children }) {
  const other = language() === "ja" ? "en" : "ja";
  return html`<header class="top">
    <a class="brand" href="#" title=${session?.tableName}>
      <img src="web/icon.svg" alt=${t("To the table")} />
      <span>${t("Ransen")}</span>
    </a>
    <div class="where">${children}</div>
    ${session && html`<${Seat} session=${session} />`}
    <button class="quiet" lang=${other} onClick=${() => attempt(switchLanguage)}>${LANGUAGES[other]}</button>
  </header>`;
}

/** @param {{session: Session}} props */
function Seat({ session: { me } }) {
  const role = label(me.role);
  return html`<a class="seat" href=${fragment({ tab: "seat" })} title=${t("Change seat")}>
    ${me.name !== role && html`<span>${me.name}</span>`}<span class="tag">${role}</span>
  </a>`;
}
