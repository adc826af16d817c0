// What this user can do now: answer a prompt, enter dice, or take one of the legal actions.

import { chosen, isAlly, variantName } from "../../web/acting/offers.js";
import { html } from "../../web/vendor/libraries.js";
import { label } from "../../web/words/labels.js";
import { t } from "../../web/words/language.js";

/** @import { Cell, Offer, RollRequest, View } from "../js/types.js" */
/** @import { Play } from "./play.js" */
/** @typedef {SubmitEvent & {target: HTMLFormElement}} Submitted */

/** @param {View} view @param {string | null} id */
export function nameOf(view, id) {
  return view.combatants.find((each) => each.id === id)?.name ?? "";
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
  const question = `${nameOf(view, prompt.combatant)}: ${play.words.term(prompt.kind)}`;
  const isRoll = prompt.kind === "roll";
  const isMine = play.actors.length > 0;
  if (!isMine) return html`<p role="status">${t("Waiting for {names}", { names: question })}</p>`;
  const supply = () => play.send({ type: "SupplyDice", prompt: prompt.id });
  return html`
    <section class="prompt" role="alertdialog" aria-label=${question}>
      <h2>${question} ${prompt.source && html`<small>← ${nameOf(view, prompt.source)}</small>`}</h2>
      ${isRoll && html`<button type="button" onClick=${supply}>${t("Enter the dice")}</button>`}
      <${Offers} play=${play} view=${view} />
    </section>`;
}

/** @param {{play: Play, view: View}} props */
function Offers({ play, view }) {
  const offers = play.offers.filter((offer) => !isMove(offer));
  return html`
    <div class="offers">${offers.map((offer) => html`<${Choice} play=${play} view=${view} offer=${offer} />`)}</div>`;
}

/** @param {{play: Play, view: View, offer: Offer}} props */
function Choice({ play, view, offer }) {
  const { command, choose } = offer;
  const title = [play.words.term(command.type), variantName(play.words, offer, view)].filter(Boolean);
  const aims = aimsOf(view, offer);
  const submit = (/** @type {Submitted} */ event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    const aim = aims[Number(form.get("aim"))];
    if (choose === "to") play.arm({ combatant: command.actor ?? "", command: (to) => ({ ...command, to }) });
    else if (form.has("words")) play.send({ ...command, words: form.get("words") });
    else play.send(choose && aim ? chosen(offer, aim.value) : command);
  };
  const options = aims.map(({ name }, place) => html`<option value=${place}>${name}</option>`);
  // An ally is never the target by default.
  if (isAlly(offer.targets[0], offer, view)) options.unshift(html`<option value="">—</option>`);
  return html`
    <form onSubmit=${submit} data-command=${command.type}>
      <button type="submit">${title.join(" · ")}</button>
      ${aims.length > 0 && html`<select name="aim" required aria-label=${label("target")}>${options}</select>`}
      ${"words" in command && html`<input name="words" aria-label=${t("What is said")} required />`}
    </form>`;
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

/** @param {View} view @param {Offer} offer @returns {{name: string, value: string | Cell}[]} */
function aimsOf(view, { choose, targets, cells }) {
  if (choose !== "at") {
    return targets.map((id) => ({ name: nameOf(view, id), value: id }));
  }
  const names = new Map(view.combatants.map(({ position, name }) => [String(position), name]));
  const aims = cells.map((cell) => ({
    name: `${names.get(String(cell)) ?? ""} (${cell})`.trim(),
    value: cell,
  }));
  return aims.sort((a, b) => Number(names.has(String(b.value))) - Number(names.has(String(a.value))));
}
