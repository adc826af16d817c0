// A question that play waits on, such as whether to evade.

import { Badge } from "../board/tokens.js";
import { askCommand } from "../gm/commands.js";
import { useKeys } from "../ui/keys.js";
import { Pending } from "../ui/loading.js";
import { html, useEffect, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { variantName } from "./offers.js";

/** @import { Command, Offer, Prompt, Scene } from "../types.js" */
/** @import { Playing } from "./dock.js" */

/** @param {Playing} props */
export function PromptCard({ scene, planning }) {
  const { view, rules, nameOf, live, session } = scene;
  const prompt = /** @type {Prompt} */ (view.prompt);
  const { roll, source } = prompt;
  const asked = view.combatants.find(({ id }) => id === prompt.combatant);
  const answers = answersTo(scene, planning.offers, prompt);
  useKeys(Object.fromEntries(answers.map(({ command }, place) => [place + 1, () => planning.send(command)])));
  const what = roll ? `${rules.term(roll.purpose)} ${roll.count}D${roll.sides}` : rules.term(prompt.kind);
  const who = nameOf(prompt.combatant);
  const waiting = t(`Waiting for ${roll ? "the GM" : who}.`, `${roll ? "GM" : who} を待っています。`);
  const cancel = () => askCommand(scene, "CancelPrompt", { prompt: prompt.id });
  return html`<div class=${`prompt ${answers.length > 0 ? "mine" : ""}`} role="alert">
    ${asked && html`<${Badge} combatant=${asked} />`}
    <div class="question">
      <h2>${t(`${who}: ${what}?`, `${who}：${what}？`)}</h2>
      <p class="row muted">
        ${source && html`<span>${t(`In answer to ${nameOf(source)}.`, `${nameOf(source)} の行動に対して。`)}</span>`}
        ${live && answers.length === 0 && html`<span>${waiting}</span>`}
        ${live && prompt.deadline && html`<${Countdown} deadline=${prompt.deadline} />`}
      </p>
    </div>
    <div class="row">
      ${planning.actions.error && html`<${Pending} of=${planning.actions} />`}
      ${answers.map(
        ({ command, text }, place) => html`<button class=${place === 0 ? "primary" : ""}
        data-command=${command.type} onClick=${() => planning.send(command)}>
        ${text}<kbd aria-hidden="true">${place + 1}</kbd>
      </button>`,
      )}
      ${live && session.isGm && html`<button class="quiet" onClick=${cancel}>${rules.term("CancelPrompt")}</button>`}
    </div>
  </div>`;
}

/**
 * @param {Scene} scene @param {Offer[]} offers @param {Prompt} prompt
 * @returns {{command: Command, text: string}[]}
 */
function answersTo({ rules, live, session }, offers, prompt) {
  if (prompt.roll && live && session.isGm) {
    return [{ command: { type: "SupplyDice", prompt: prompt.id }, text: t("Enter the dice", "出目を入力") }];
  }
  return offers.map((offer) => {
    const [name, variant] = [rules.term(offer.command.type), variantName(rules, offer)];
    return { command: offer.command, text: variant ? `${name} (${variant})` : name };
  });
}

/** @param {{deadline: string}} props */
function Countdown({ deadline }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(Math.ceil((Date.parse(deadline) - now) / 1000), 0);
  return html`<span role="timer" aria-live="off">${t(`${seconds} s left`, `残り ${seconds} 秒`)}</span>`;
}
