// What this user can do now: answer a prompt, enter dice, or take one of the legal actions.

import { combatantIn } from "../../web/acting/offers.js";
import { Abilities } from "../../web/combatants/abilities.js";
import { Resources } from "../../web/combatants/resources.js";
import { html } from "../../web/vendor/libraries.js";
import { label } from "../../web/words/labels.js";
import { t } from "../../web/words/language.js";
import { abilityName } from "../../web/words/vocabulary.js";
import { Choice } from "./choice.js";

/** @import { Vocabulary } from "../../web/types.js" */
/** @import { Command, Offer, RollRequest, View } from "../js/types.js" */
/** @import { Play } from "./play.js" */
/** @typedef {SubmitEvent & {target: HTMLFormElement}} Submitted */

/** @param {View} view @param {string | null} id */
export function nameOf(view, id) {
  return view.combatants.find((each) => each.id === id)?.name ?? "";
}

/** @param {Vocabulary} words @param {View} view @param {NonNullable<View["prompt"]>} prompt */
export function questionOf(words, view, { combatant, kind, ability }) {
  const what = ability ? abilityName(words, ability, combatantIn(view, combatant)) : words.term(kind);
  return `${nameOf(view, combatant)}: ${what}`;
}

/** The abilities, standing orders and resources of a player's own combatants, or of the GM's actor. @param {{play: Play, view: View}} props */
export function Kits({ play, view }) {
  const own = view.combatants.filter(({ id, seat }) => seat === play.me.seat || id === play.actor);
  const send = view.status !== "closed" && ((/** @type {Command} */ command) => play.send(command));
  return own.map((combatant) => {
    const owning = { words: play.words, combatant, send };
    return html`<details key=${combatant.id} class="kit">
      <summary>${t("{name}: abilities and resources", { name: combatant.name })}</summary>
      <${Abilities} ...${owning} /><${Resources} ...${owning} />
    </details>`;
  });
}

/** @param {{play: Play, view: View}} props */
export function Actions({ play, view }) {
  if (play.dice) return html`<${Dice} play=${play} view=${view} ...${play.dice} />`;
  if (view.prompt) return html`<${Prompt} play=${play} view=${view} prompt=${view.prompt} />`;
  if (view.status === "setup" && play.me.role === "gm") {
    return html`<button type="button" onClick=${() => play.send({ type: "StartFight" })}>${play.words.term("StartFight")}</button>`;
  }
  if (!play.actors.length) return null;
  const look = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    play.session.attempt(() => play.look(target.value));
  const canMove = play.offers.some(isMove);
  return html`
    <section class="turn" data-actor=${play.actor}>
      <label>${label("actor")}
        <select value=${play.actor} onChange=${look}>
          ${play.actors.map(({ id, name }) => html`<option key=${id} value=${id}>${name}</option>`)}
        </select>
      </label>
      ${(play.armed || canMove) && html`<p><small>${play.armed ? t("Now drag the token.") : t("Drag the token to move.")}</small></p>`}
      <${Offers} play=${play} view=${view} />
    </section>`;
}

/** @param {{play: Play, view: View, prompt: NonNullable<View["prompt"]>}} props */
function Prompt({ play, view, prompt }) {
  const question = questionOf(play.words, view, prompt);
  const isRoll = prompt.kind === "roll";
  const isMine = play.actors.length > 0;
  if (!isMine) return html`<p role="status">${t("Waiting for {names}", { names: question })}</p>`;
  const supply = () => play.send({ type: "SupplyDice", prompt: prompt.id });
  return html`
    <section class="prompt" role="alertdialog" aria-label=${question}>
      <h2>${question} ${prompt.source && html`<small>← ${nameOf(view, prompt.source)}</small>`}</h2>
      ${prompt.ability && html`<p><small>${play.words.about(prompt.ability)?.summary}</small></p>`}
      ${isRoll && html`<button type="button" onClick=${supply}>${t("Enter the dice")}</button>`}
      <${Offers} play=${play} view=${view} />
    </section>`;
}

/** @param {{play: Play, view: View}} props */
function Offers({ play, view }) {
  const offers = play.offers.filter((offer) => !isMove(offer));
  return html`
    <div class="offers">${offers.map((offer) => html`<${Choice} key=${JSON.stringify(offer.command)} play=${play} view=${view} offer=${offer} />`)}</div>`;
}

/** @param {{play: Play, view: View, roll: RollRequest, give: (faces: number[] | null) => void}} props */
function Dice({ play, view, roll, give }) {
  const submit = (/** @type {Submitted} */ event) => {
    event.preventDefault();
    const typed = String(new FormData(event.target).get("faces")).normalize("NFKC");
    event.target.reset();
    give((typed.match(/\d+/g) ?? []).map(Number));
  };
  return html`
    <form class="prompt" onSubmit=${submit}>
      <h2>${nameOf(view, roll.combatant)}: ${play.words.term(roll.purpose)} ${roll.count}D${roll.sides}</h2>
      <label>${t("The faces, with spaces between")}<input name="faces" autocomplete="off" required /></label>
      <button type="submit">${t("Enter the dice")}</button>
      <button type="button" class="quiet" onClick=${() => give(null)}>${t("Cancel")}</button>
    </form>`;
}

/** A plain drag is a move, so it needs no button. @param {Offer} offer */
function isMove({ command }) {
  return command.type === "Move";
}
