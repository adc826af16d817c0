// The popover: signing in, choosing the fight, the turn order and the log.

import { html } from "../../web/vendor/libraries.js";
import { label, standing } from "../../web/words/labels.js";
import { t } from "../../web/words/language.js";
import { Actions, Kits, nameOf } from "./actions.js";
import { Roster } from "./roster.js";

/** @import { View } from "../js/types.js" */
/** @import { Play } from "./play.js" */
/** @import { Session } from "./session.js" */

/** @param {{session: Session}} props */
export function Panel({ session }) {
  const { seat, play, problem } = session;
  const alert = problem && html`<p role="alert">${problem}</p>`;
  if (!seat) return html`<h1>Ransen</h1>${alert}<${SignIn} session=${session} />`;
  const isGm = seat.me.role === "gm";
  return html`
    <header>
      <h1>${play?.view?.name ?? "Ransen"}</h1>
      <button type="button" class="quiet" onClick=${() => session.signOut()}>${t("Sign out")}</button>
    </header>
    ${alert}
    ${!session.sceneIsOpen && html`<p>${t("Open a scene to begin.")}</p>`}
    ${session.sceneIsOpen && !play && !isGm && html`<p>${t("The GM has not chosen a fight for this scene yet.")}</p>`}
    ${play && play.state !== "live" && html`<p role="status">${play.state === "lost" ? t("The connection was lost. Trying again…") : t("Connecting…")}</p>`}
    ${play?.view && html`<${Fight} play=${play} view=${play.view} />`}
    ${session.sceneIsOpen && isGm && html`<${FightChoice} session=${session} />`}`;
}

/** @param {{session: Session}} props */
function SignIn({ session }) {
  const submit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    session.signIn(String(new FormData(event.target).get("invitation")));
  };
  return html`
    <form onSubmit=${submit}>
      <label>${t("Your invitation link or token")}<input name="invitation" type="password" autocomplete="off" required /></label>
      <p><small>${t("It stays in this browser. Nobody else in the room can read it.")}</small></p>
      <button type="submit">${t("Connect")}</button>
    </form>`;
}

/** @param {{session: Session}} props */
function FightChoice({ session }) {
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    session.attempt(() => session.chooseFight(target.value));
  const refresh = () => session.attempt(() => session.listFights());
  return html`
    <label>${label("fight")}
      <select value=${session.play?.fight.id ?? ""} onChange=${choose} onFocus=${refresh}>
        <option value="">${t("Choose…")}</option>
        ${session.fights.map(({ id, name, parent }) => html`<option key=${id} value=${id}>${parent ? t("{name} (fork)", { name }) : name}</option>`)}
      </select>
    </label>`;
}

/** @param {{play: Play, view: View}} props */
function Fight({ play, view }) {
  const lines = play.log.flatMap((entry) => entry.lines).slice(-6);
  return html`
    <main data-version=${view.version}>
      <p class="stage">${standing(view)}</p>
      <${Actions} play=${play} view=${view} />
      <${Kits} play=${play} view=${view} />
      ${play.order.length > 0 && html`<${Order} play=${play} view=${view} />`}
      <${Roster} play=${play} view=${view} />
      <h2>${t("Log")}</h2>
      <ul class="log" aria-label=${t("Log")}>${lines.map((line) => html`<li>${line}</li>`)}</ul>
    </main>`;
}

/** @param {{play: Play, view: View}} props */
function Order({ play, view }) {
  const turns = play.order.map(({ combatant, count }, place) => {
    const isFirstTurn = play.order.findIndex((turn) => turn.combatant === combatant) === place;
    const isNow = isFirstTurn && view.turn.actors.includes(combatant);
    return html`<li aria-current=${isNow}>${nameOf(view, combatant)} <small>${count}</small></li>`;
  });
  return html`<h2>${t("Turn order")}</h2><ol class="order" aria-label=${t("Turn order")}>${turns}</ol>`;
}
