// The popover: signing in, choosing the fight, the turn order and the log.

import { html } from "../../web/vendor/libraries.js";
import { Actions, nameOf } from "./actions.js";
import { Roster } from "./roster.js";
import { words } from "./words.js";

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
      <button type="button" class="quiet" onClick=${() => session.signOut()}>${words.signOut}</button>
    </header>
    ${alert}
    ${!session.sceneIsOpen && html`<p>${words.noScene}</p>`}
    ${session.sceneIsOpen && !play && !isGm && html`<p>${words.noFight}</p>`}
    ${play && play.state !== "live" && html`<p role="status">${words[play.state]}</p>`}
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
      <label>${words.invitation}<input name="invitation" type="password" autocomplete="off" required /></label>
      <p><small>${words.private}</small></p>
      <button type="submit">${words.connect}</button>
    </form>`;
}

/** @param {{session: Session}} props */
function FightChoice({ session }) {
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    session.attempt(() => session.chooseFight(target.value));
  const refresh = () => session.attempt(() => session.listFights());
  return html`
    <label>${words.fight}
      <select value=${session.play?.fight.id ?? ""} onChange=${choose} onFocus=${refresh}>
        <option value="">${words.choose}</option>
        ${session.fights.map(({ id, name }) => html`<option key=${id} value=${id}>${name}</option>`)}
      </select>
    </label>`;
}

/** @param {{play: Play, view: View}} props */
function Fight({ play, view }) {
  const stage = view.status === "running" ? `${words.round} ${view.round}` : play.term(view.status);
  const lines = play.log.flatMap((entry) => entry.lines).slice(-6);
  return html`
    <main data-version=${view.version}>
      <p class="stage">${stage}</p>
      <${Actions} play=${play} view=${view} />
      ${play.order.length > 0 && html`<${Order} play=${play} view=${view} />`}
      <${Roster} play=${play} view=${view} />
      <h2>${words.log}</h2>
      <ul class="log" aria-label=${words.log}>${lines.map((line) => html`<li>${line}</li>`)}</ul>
    </main>`;
}

/** @param {{play: Play, view: View}} props */
function Order({ play, view }) {
  const turns = play.order.map(({ combatant, count }, place) => {
    const isFirstTurn = play.order.findIndex((turn) => turn.combatant === combatant) === place;
    const isNow = isFirstTurn && view.turn.actors.includes(combatant);
    return html`<li aria-current=${isNow}>${nameOf(view, combatant)} <small>${count}</small></li>`;
  });
  return html`<h2>${words.order}</h2><ol class="order" aria-label=${words.order}>${turns}</ol>`;
}
