// The table's fights by play session, the latest first.

import { fragment } from "../address.js";
import { ImportButton } from "../imports/dialog.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { label, standing } from "../words/labels.js";
import { dateAndTime, t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";
import { newFight } from "./new_fight.js";
import { newestFights, useNewFights } from "./news.js";

/** @import { FightSummary, Session } from "../types.js" */
/** @typedef {{session: Session, ruleset: string, onImport: (ruleset: string) => void}} Listing */

const PAGE = 50;

/** @param {Session} session @param {number} pages */
async function read(session, pages) {
  let { fights, next } = await newestFights(session, PAGE);
  for (let count = 1; count < pages && next !== null; count++) {
    const page = await newestFights(session, PAGE, next);
    [fights, next] = [[...fights, ...page.fights], page.next];
  }
  return { fights, next, sittings: await session.table.playSessions() };
}

/** @param {Listing} props */
export function Fights({ session, ...importing }) {
  const [pages, setPages] = useState(1);
  const list = useLoad(() => read(session, pages), [pages]);
  useNewFights(session, list.reload);
  if (!list.value) return html`<${Pending} of=${list} />`;
  const { fights, next, sittings } = list.value;
  const bySitting = Map.groupBy(fights, (fight) => fight.play_session);
  const shown = sittings.toReversed().filter(({ id }, place) => place === 0 || bySitting.has(id));
  const none = session.isGm
    ? t("No fights yet. Drop your group's sheets and maps here, or make one from scratch or from a sample.")
    : t("No fights yet. One appears here when the GM makes it.");
  return html`${session.isGm && html`<${Tools} session=${session} ...${importing} onChange=${list.reload} />`}
    ${shown.map(
      ({ id, name, started_at: started }) => html`<section key=${id}>
      <h3>${name || label("session")} · ${dateAndTime(started)}</h3>
      <div class="cards">${bySitting.get(id)?.map((fight) => card(session, fight))}</div>
      ${!bySitting.has(id) && html`<p class="empty">${none}</p>`}
    </section>`,
    )}
    ${next !== null && button(t("Earlier"), () => setPages(pages + 1))}`;
}

/** @param {Session} session @param {FightSummary} fight */
function card({ rulesets }, fight) {
  const { id, name, ruleset, status, origin, shared, created_at: created, version } = fight;
  const over = status === "ended" || status === "closed";
  return html`<a key=${id} class=${over ? "fight-card" : "fight-card open"} href=${fragment({ fight: id })}>
    <strong>${name}</strong>
    <span class="row">
      <span class=${over ? "tag" : "tag strong"}>${standing(fight)}</span>
      ${origin !== "live" && html`<span class="tag">${label(origin)}</span>`}
      ${!shared && html`<span class="tag">${t("Only GMs")}</span>`}
    </span>
    <small class="muted">${entryName(rulesets.find((each) => each.id === ruleset) ?? { id: ruleset })}</small>
    <small class="muted">${dateAndTime(created)} · #${version}</small>
  </a>`;
}

/** @param {Listing & {onChange: () => void}} props */
function Tools({ session, ruleset, onImport, onChange }) {
  const begin = t("New play session");
  const warning = t("What the party has learnt of monsters starts afresh.");
  return html`<div class="row">
    ${button(t("New fight"), () => newFight(session), "primary")}
    ${button(begin, () => confirmFirst(begin, warning, () => session.table.beginPlaySession().then(onChange)))}
    <${ImportButton} session=${session} ruleset=${ruleset} onDone=${onImport} />
  </div>`;
}
