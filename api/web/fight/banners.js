// Where the fight stands, and what needs saying above everything else.

import { fragment } from "../address.js";
import { ForkBanner } from "../audit/fork.js";
import { useNewFights } from "../lobby/news.js";
import { html, useEffect, useRef, useState } from "../vendor/libraries.js";
import { standing } from "../words/labels.js";
import { t } from "../words/language.js";
import { AlertsButton } from "./alerts.js";

/** @import { FeedState, FightSummary, Markup, Scene } from "../types.js" */

/** @param {{scene: Scene, connection: FeedState}} props */
export function Heading({ scene: { view, rules }, connection }) {
  const state = connection === "live" ? t("● Connected") : t("○ Offline");
  return html`<h1>${view.name}</h1>
    <span class="tag strong">${standing(view)}</span>
    <span class="muted roomy">${rules.name}</span>
    <span class=${`connection roomy ${connection}`}>${state}</span>
    <${AlertsButton} />`;
}

/** @param {{connection: FeedState}} props */
export function Lost({ connection }) {
  const lost = t("The connection is lost. Trying again; nothing will be missed.");
  return connection === "lost" && html`<p class="warning">${lost}</p>`;
}

/** @param {{scene: Scene, connection: FeedState, rewritten: boolean, children?: Markup}} props */
export function Banners({ scene, connection, rewritten, children }) {
  const [newer, setNewer] = useState(/** @type {FightSummary | null} */ (null));
  useNewFights(scene.session, (fight) => fight.origin === "live" && setNewer(fight));
  const differs = t("The server's history differs from what this browser saw. Run the check under Audit.");
  const element = useHeightForStyles();
  return html`<div class="banners" role="status" ref=${element}>
    <${ForkBanner} scene=${scene} />
    <${Lost} connection=${connection} />
    ${rewritten && html`<p class="danger">${differs}</p>`}
    ${
      newer &&
      newer.id !== scene.fight.id &&
      html`<p>
      ${t("A new fight has been set up: ")}
      <a href=${fragment({ fight: newer.id })}>${newer.name}</a>
    </p>`
    }
    ${children}
  </div>`;
}

/** On a phone the board gives up the height of the banners, so that the dock stays on the first screen. */
function useHeightForStyles() {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const banners = /** @type {HTMLElement} */ (element.current);
    const observer = new ResizeObserver(() =>
      banners.parentElement?.style.setProperty("--banners-height", `${banners.offsetHeight}px`),
    );
    observer.observe(banners);
    return () => observer.disconnect();
  }, []);
  return element;
}
