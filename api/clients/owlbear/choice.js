// One legal action as a form: its target, and under "Options" its feats, parts, rank and payer, with the odds.

import { About, Feats, PartChoices, RankAndPayer, Spared, Toggle } from "../../web/acting/ability_options.js";
import { Outlook } from "../../web/acting/odds.js";
import { chosen, combatantIn, entryOf, isAlly, variantName } from "../../web/acting/offers.js";
import { aimedAt, featsOf, mostTargets, picksOf, toggled, withOptions } from "../../web/acting/targets.js";
import { useLoad } from "../../web/ui/loading.js";
import { ProblemText } from "../../web/ui/notices.js";
import { html, useState } from "../../web/vendor/libraries.js";
import { label } from "../../web/words/labels.js";
import { t } from "../../web/words/language.js";

/** @import { Pick } from "../../web/acting/targets.js" */
/** @import { Cell, Command, Fields, Offer, View } from "../js/types.js" */
/** @import { Play } from "./play.js" */

/** @param {{play: Play, view: View, offer: Offer}} props */
export function Choice({ play, view, offer }) {
  const { choose } = offer;
  const aims = aimsOf(view, offer);
  // An ally is never the target by default.
  const unaimed = isAlly(offer.targets[0], offer, view);
  const aimAt = (/** @type {number} */ place) =>
    aims[place] ? chosen(offer, aims[place].value) : offer.command;
  const [aimed, setAimed] = useState(unaimed ? null : aimAt(0));
  const [options, setOptions] = useState(/** @type {Fields} */ ({}));
  const [unfolded, setUnfolded] = useState(false);
  const command = aimed && withOptions(offer, aimed, options);
  const picks = picksOf(offer, command);
  const most = mostTargets(offer, featsOf({ ...offer.command, ...options }));
  const pick = (/** @type {Pick} */ target) => setAimed(aimedAt(offer, toggled(picks, target, most)));
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    const form = new FormData(event.target);
    if (!command) return;
    if (choose === "to") play.arm({ combatant: command.actor ?? "", command: (to) => ({ ...command, to }) });
    else play.send(form.has("words") ? { ...command, words: form.get("words") } : command);
  }
  const aim = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    setAimed(target.value ? aimAt(Number(target.value)) : null);
  const place = aims.findIndex(({ value }) => String(value) === String(picks[0]?.id ?? command?.at));
  const list = html`<select name="aim" required aria-label=${label("target")} value=${place < 0 ? "" : place} onChange=${aim}>
    ${(unaimed || place < 0) && html`<option value="">—</option>`}
    ${aims.map(({ name }, each) => html`<option value=${each}>${name}</option>`)}
  </select>`;
  const title = [play.words.term(offer.command.type), variantName(play.words, offer, view)].filter(Boolean);
  const hasOptions = entryOf(offer) || offer.feats.length > 0 || Object.keys(offer.parts).length > 0;
  const choosing = { words: play.words, view, offer, options, onChange: setOptions };
  return html`<form onSubmit=${submit} data-command=${offer.command.type} class=${unfolded ? "unfolded" : ""}>
    <button type="submit" disabled=${most > 1 && !command}>${title.join(" · ")}</button>
    ${aims.length > 0 && most === 1 && list}
    ${
      most > 1 &&
      offer.targets.map(
        (id) => html`<${Toggle} data-target=${id} pressed=${picks.some((each) => each.id === id)}
        onClick=${() => pick({ id })}>${combatantIn(view, id)?.name}<//>`,
      )
    }
    ${"words" in offer.command && html`<input name="words" aria-label=${t("What is said")} required />`}
    ${
      hasOptions &&
      html`<button type="button" class="quiet" aria-label=${t("Options")} aria-expanded=${unfolded}
      onClick=${() => setUnfolded(!unfolded)}>${unfolded ? "▴" : "▾"}</button>`
    }
    ${
      unfolded &&
      html`<div class="options">
      <${PartChoices} view=${view} offer=${offer} picks=${picks} onPick=${pick} />
      <${Feats} ...${choosing} />
      <div class="row"><${RankAndPayer} ...${choosing} /></div>
      <${Preview} play=${play} command=${command} choosing=${choosing} />
      <${About} ...${choosing} />
    </div>`
    }
  </form>`;
}

/** @param {{play: Play, command: Command | null, choosing: import("../../web/acting/ability_options.js").Choosing}} props */
function Preview({ play, command, choosing }) {
  const { value, error } = useLoad(
    (signal) => command && play.fight.preview(command, signal),
    [JSON.stringify(command)],
  );
  return html`<${Spared} ...${choosing} forecast=${value} />
    ${value && html`<${Outlook} words=${play.words} view=${choosing.view} forecast=${value} />`}
    <${ProblemText} error=${error} />`;
}

/** @param {View} view @param {Offer} offer @returns {{name: string, value: string | Cell}[]} */
function aimsOf(view, { choose, targets, cells }) {
  if (choose !== "at") return targets.map((id) => ({ name: combatantIn(view, id)?.name ?? "", value: id }));
  const names = new Map(view.combatants.map(({ position, name }) => [String(position), name]));
  const aims = cells.map((cell) => ({
    name: `${names.get(String(cell)) ?? ""} (${cell})`.trim(),
    value: cell,
  }));
  return aims.sort((a, b) => Number(names.has(String(b.value))) - Number(names.has(String(a.value))));
}
