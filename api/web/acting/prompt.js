// A question that play waits on, such as whether to evade.

import { Badge } from "../board/tokens.js";
import { StandingOrder } from "../combatants/abilities.js";
import { askCommand } from "../gm/commands.js";
import { useKeys } from "../ui/keys.js";
import { Pending, useLoad } from "../ui/loading.js";
import { attempt } from "../ui/notices.js";
import { html, useEffect, useState } from "../vendor/libraries.js";
import { language, percent, t } from "../words/language.js";
import { abilityName } from "../words/vocabulary.js";
import { ClaimInput } from "./claims.js";
import { FacesAnswer } from "./faces.js";
import { combatantIn, variantName } from "./offers.js";

/** @import { Combatant, Command, Fight, Offer, Prompt, Scene } from "../types.js" */
/** @import { Playing } from "./dock.js" */

const CAUSE_LINES = 3;
const MAX_COMMITS_SEARCHED = 30;

/** @param {Scene} scene @param {Prompt} prompt */
export function questionOf({ rules, nameOf, head }, { combatant, kind, roll, ability }) {
  if (ability) {
    const name = abilityName(rules, ability, combatantIn(head, combatant));
    return t("{name}: use {ability}?", { name: nameOf(combatant), ability: name });
  }
  const what = roll ? `${rules.term(roll.purpose)} ${roll.count}D${roll.sides}` : rules.term(kind);
  return t("{name}: {what}?", { name: nameOf(combatant), what });
}

/** @param {Playing} props */
export function PromptCard({ scene, planning }) {
  const { view, rules, nameOf, session } = scene;
  const prompt = /** @type {Prompt} */ (view.prompt);
  const asked = view.combatants.find(({ id }) => id === prompt.combatant);
  const [claimed, setClaimed] = useState({ prompt: "", claims: undefined });
  const claims = claimed.prompt === prompt.id ? claimed.claims : undefined;
  const claim = (/** @type {typeof claims} */ typed) => setClaimed({ prompt: prompt.id, claims: typed });
  // The server lists first what a deadline takes, which for a claim is the veto.
  const offers = prompt.kind === "claim" ? planning.offers.toReversed() : planning.offers;
  const answers = answersTo(scene, offers, claims);
  useKeys(Object.fromEntries(answers.map(({ command }, place) => [place + 1, () => planning.send(command)])));
  const forGm = prompt.kind === "claim" || (prompt.kind === "roll" && !asked?.seat);
  const who = forGm ? "GM" : nameOf(prompt.combatant);
  const roll = asked && scene.commands(asked) ? prompt.roll : null;
  // The GM can type a player's dice too, but is not the one who is asked.
  const mine = roll ? forGm || !session.isGm : answers.length > 0 && (session.isGm || !forGm);
  const supply = (/** @type {number[]} */ faces) =>
    planning.send({ type: "SupplyDice", prompt: prompt.id, faces });
  const cancel = () => askCommand(scene, "CancelPrompt", { prompt: prompt.id });
  return html`<div class=${`prompt ${mine ? "mine" : ""}`} role="alert">
    ${asked && html`<${Badge} combatant=${asked} />`}
    <div class="question">
      <h2>${questionOf(scene, prompt)}</h2>
      <${Cause} scene=${scene} prompt=${prompt} />
      ${asked && prompt.ability && html`<${Offered} scene=${scene} owner=${asked} ability=${prompt.ability} />`}
    </div>
    ${answers.length > 0 && !prompt.ability && html`<${ClaimInput} scene=${scene} claims=${claims} onChange=${claim} />`}
    <div class="row answers">
      ${prompt.deadline && html`<${Countdown} deadline=${prompt.deadline} />`}
      ${!mine && t("Waiting for {who}.", { who })}
      ${roll && html`<${FacesAnswer} key=${prompt.id} roll=${roll} primary=${mine} onFaces=${supply} />`}
      ${planning.actions.error && html`<${Pending} of=${planning.actions} />`}
      ${answers.map(
        ({ command, text }, place) => html`<button key=${text} class=${mine && place === 0 ? "primary" : ""}
        data-command=${command.type} onClick=${() => planning.send(command)}>
        ${text}<${Chance} scene=${scene} command=${command} /><kbd aria-hidden="true">${place + 1}</kbd>
      </button>`,
      )}
      ${session.isGm && html`<button class="quiet" onClick=${cancel}>${rules.term("CancelPrompt")}</button>`}
    </div>
  </div>`;
}

/** What the ability does, the uses left, and what to do next time. @param {{scene: Scene, owner: Combatant, ability: string}} props */
function Offered({ scene, owner, ability }) {
  const about = scene.rules.about(ability);
  const left = owner.abilities?.find(({ id }) => id === ability)?.uses_left;
  const send = (/** @type {Command} */ command) => attempt(() => scene.send(command));
  return html`${
    about &&
    html`<details class="about">
      <summary>${about.text || about.summary}</summary>${about.text && html`<p>${about.summary}</p>`}
    </details>`
  }
    <div class="row offered">
      ${left != null && html`<span class="tag">${t("{count} left", { count: left })}</span>`}
      <${StandingOrder} words=${scene.rules} combatant=${owner} ability=${ability} send=${scene.commands(owner) && send} />
    </div>`;
}

/** What led to the prompt, in the log's words. @param {{scene: Scene, prompt: Prompt}} props */
function Cause({ scene: { fight, view, nameOf }, prompt }) {
  async function read() {
    const version = await openedAt(fight, prompt.id, view.version);
    return (await fight.log({ after: version - 1, limit: 1, lang: language() })).entries[0].lines;
  }
  const { value, fresh } = useLoad(read, [prompt.id, language()]);
  const lines = (fresh && value) || [];
  // The line that says who attacks whom, and with which part, stays however much came after it.
  const parties = prompt.source ? [prompt.source, prompt.combatant].map((id) => nameOf(id)) : null;
  const attack = lines.findLastIndex((line) => parties?.every((name) => line.includes(name)));
  const shown = lines.filter((_, place) => place === attack || place >= lines.length - CAUSE_LINES);
  return html`<p class="muted">${shown.join(" ")}</p>`;
}

/**
 * The version that opened a prompt. Free rolls and rulings may have come since.
 * @param {Fight} fight @param {string} promptId @param {number} latest
 */
async function openedAt(fight, promptId, latest) {
  for (let version = latest; version > Math.max(latest - MAX_COMMITS_SEARCHED, 0); version--) {
    const { value: commit } = await fight.commits({ after: version - 1, limit: 1 }).next();
    const opened = commit.events.filter((/** @type {{type: string}} */ { type }) => type === "PromptOpened");
    if (opened.some((/** @type {{prompt: Prompt}} */ { prompt }) => prompt.id === promptId)) return version;
  }
  throw new Error("The prompt was opened too long ago to look for.");
}

/**
 * The chance of being hit after that answer, where the server gives one.
 * @param {{scene: Scene, command: Command}} props
 */
function Chance({ scene: { fight, playVersion }, command }) {
  const { value, fresh } = useLoad(
    (signal) => fight.preview(command, signal),
    [playVersion, JSON.stringify(command)],
  );
  const odds = fresh && value?.targets.find(({ combatant }) => combatant === command.actor)?.odds;
  return odds && html`<small>${t("hit anyway {chance}", { chance: percent(odds.hit) })}</small>`;
}

/**
 * @param {Scene} scene @param {Offer[]} offers @param {unknown} claims They go with any answer but Decline.
 * @returns {{command: Command, text: string}[]}
 */
function answersTo({ rules, view }, offers, claims) {
  const ability = view.prompt?.ability;
  return offers.map((offer) => {
    if (ability && offer.command.type === "UseAbility") {
      const name = abilityName(rules, ability, combatantIn(view, offer.command.actor));
      return { command: offer.command, text: t("Use {ability}", { ability: name }) };
    }
    const [name, variant] = [rules.term(offer.command.type), variantName(rules, offer)];
    const command = offer.command.type === "Decline" ? offer.command : { ...offer.command, claims };
    return { command, text: variant ? `${name} (${variant})` : name };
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
  return html`<span role="timer" aria-live="off">${t("{seconds} s left", { seconds })}</span>`;
}
