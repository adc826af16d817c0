// The numbers that imported abilities need. They are asked once for the whole table, and can wait.

import { updateOpenFights } from "../lobby/content.js";
import { button } from "../ui/button.js";
import { Form, openDialog } from "../ui/dialog.js";
import { useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";
import { Answer } from "./file_card.js";

/** @import { Session } from "../types.js" */
/** @import { Ability, Answers, Question } from "./reading.js" */
/** @typedef {{abilities: Ability[], questions: Question[]}} Asking */

// Crafts of one kind mostly last as long, and cost as much, as each other.
const USUALLY_THE_SAME = ["rounds", "cost_mp"];

/** @param {Session} session @param {string} ruleset @param {Answers} [answers] @returns {Promise<Asking & {ready: boolean}>} */
function callWaiting({ ransen, table }, ruleset, answers) {
  const path = `${table.path}/waiting/${ruleset}`;
  return answers
    ? ransen.transport.json("POST", path, { json: { answers } })
    : ransen.transport.json("GET", path);
}

/** What has been typed for abilities, and the server's objections to it. @param {Session} session @param {string} ruleset */
export function useNumbers(session, ruleset) {
  const [typed, setTyped] = useState(/** @type {Answers} */ ({}));
  const [refused, setRefused] = useState(/** @type {Question[]} */ ([]));
  async function send() {
    if (!Object.values(typed).some(Boolean)) return;
    const { ready, abilities, questions } = await callWaiting(session, ruleset, typed);
    setRefused(questions.filter(({ problem }) => problem));
    const wrong = abilities.filter(({ id }) => questions.some((it) => it.problem && it.ability === id));
    const names = wrong.map(({ name }) => name).join(t(", "));
    if (!ready) throw new Error(t("Check the numbers of: {names}", { names }));
    await updateOpenFights(session, ruleset);
  }
  return { typed, setTyped, refused, send };
}

/** @param {{asking: Asking[], numbers: ReturnType<typeof useNumbers>}} props */
export function Numbers({ asking, numbers: { typed, setTyped, refused } }) {
  const waiting = asking.flatMap(({ abilities }) => abilities.filter(({ match }) => match === "waiting"));
  const abilities = [...Map.groupBy(waiting, ({ key }) => key).values()].map(([first]) => first);
  const questions = new Map(
    [...asking.flatMap((each) => each.questions), ...refused].map((it) => [it.id, it]),
  );
  if (abilities.length === 0) return null;
  /** The first value typed for an ability also fills in what another of its kind has. @param {Ability} ability */
  function borrowed({ id, understood }) {
    const kin = abilities.filter((other) => other.id !== id && other.understood[0]?.en === understood[0]?.en);
    const open = USUALLY_THE_SAME.filter((key) => !(`${id}.${key}` in typed));
    const found = open.map((key) => [
      `${id}.${key}`,
      kin.map((it) => typed[`${it.id}.${key}`]).find(Boolean),
    ]);
    return Object.fromEntries(found.filter(([, value]) => value));
  }
  /** @param {Ability} ability */
  function fieldsOf(ability) {
    const own = [...questions.values()].filter((question) => question.ability === ability.id);
    return html`<fieldset key=${ability.id} class="ability-numbers">
      <legend>${ability.name}</legend>
      <small class="muted">${ability.text || ability.understood[0]?.[language()]}</small>
      <div class="fields">${own.map(
        (
          question,
        ) => html`<${Answer} key=${question.id} question=${question} value=${typed[question.id] ?? ""}
          onChange=${(/** @type {string} */ text) => setTyped({ ...typed, ...borrowed(ability), [question.id]: text })} />`,
      )}</div>
    </fieldset>`;
  }
  return html`<section class="file numbers" aria-label=${t("Numbers from your books")}>
    <h3>${t("Numbers from your books")}</h3>
    <p class="muted">${t("The table keeps these for every sheet. Any can wait: until then, that ability is only a reminder.")}</p>
    ${abilities.map(fieldsOf)}
  </section>`;
}

/** A line in the lobby, while any ability waits. @param {{session: Session, ruleset: string, onDone: () => void}} props */
export function WaitingNumbers({ session, ruleset, onDone }) {
  const asking = useLoad(() => callWaiting(session, ruleset), [session, ruleset]).value;
  if (!asking || asking.abilities.length === 0) return null;
  /** @param {{close: (saved: boolean) => void}} props */
  function Body({ close }) {
    const numbers = useNumbers(session, ruleset);
    return html`<${Form} action=${t("Save")} onSubmit=${() => numbers.send().then(() => close(true))}>
      <${Numbers} asking=${[asking]} numbers=${numbers} />
    <//>`;
  }
  async function open() {
    if (
      await openDialog(t("Abilities that need numbers"), (close) => html`<${Body} close=${close} />`, "wide")
    )
      onDone();
  }
  return html`<div class="row callout">
    <span class="grow">${t("Abilities that are only reminders until they have numbers: {count}", { count: asking.abilities.length })}</span>
    ${button(t("Give the numbers…"), open, "small")}
  </div>`;
}
