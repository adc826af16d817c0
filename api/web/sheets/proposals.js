// The GM's side of players' characters: a banner for each sheet that waits, to accept, correct or send back.

import { Problem } from "../../clients/js/index.js";
import { inWords } from "../combatants/sheet.js";
import { ask } from "../forms/ask.js";
import { rulesHints } from "../forms/hints.js";
import { addCombatants } from "../gm/adding.js";
import { sendSheet } from "../gm/combatant.js";
import { loadRules } from "../rules.js";
import { button } from "../ui/button.js";
import { useLoad } from "../ui/loading.js";
import { attempt, notify } from "../ui/notices.js";
import { html, useEffect } from "../vendor/libraries.js";
import { hpOnSheet } from "../words/labels.js";
import { language, t } from "../words/language.js";
import { sameCharacter, useProposals } from "./characters.js";
import { askSheet, withPortrait } from "./editor.js";

/** @import { Fields, LibraryEntry, Rules, Scene, Session, Sheet } from "../types.js" */
/** @import { Proposal } from "./characters.js" */
/** @typedef {{session: Session, scene?: Scene, onAccept?: (ruleset: string) => void}} Reviewing */

const NOT_COMPARED = ["position", "seat", "hidden", "portrait"];
const MAX_CHANGE_CHARS = 60;

/** @param {Reviewing} props */
export function WaitingSheets(props) {
  const loaded = useProposals(props.session);
  const waiting = loaded.value?.proposals.filter(({ declined }) => declined === null) ?? [];
  return waiting.map(
    (proposal) => html`<${Waiting} key=${proposal.id} ...${props} proposal=${proposal} reload=${loaded.reload}
      accepted=${loaded.value?.accepted.find((entry) => sameCharacter(proposal, entry))} />`,
  );
}

/** @param {Reviewing & {proposal: Proposal, accepted?: LibraryEntry, reload: () => void}} props */
function Waiting({ session, scene, onAccept, proposal, accepted, reload }) {
  const { ransen, table } = session;
  const { sheet, ruleset } = proposal;
  const path = `${table.path}/proposals/${proposal.id}`;
  const [rules, seats] =
    useLoad(() => Promise.all([loadRules(session, ruleset), table.seats()]), [language()]).value ?? [];
  const portrait = useLoad(
    async () => proposal.has_portrait && URL.createObjectURL(await ransen.transport.blob(`${path}/portrait`)),
    [],
  ).value;
  useEffect(() => () => portrait && URL.revokeObjectURL(portrait), [portrait]);
  if (!rules) return null;
  const fight = scene?.head.ruleset === ruleset && scene.head.status !== "closed" ? scene : undefined;
  const playing = fight?.head.combatants.find(({ id, seat }) => id === sheet.id && seat === proposal.seat);

  /** @param {Sheet} [corrected] @returns {Promise<LibraryEntry>} */
  const store = (corrected) =>
    ransen.transport.json("POST", `${path}/accept`, { json: { sheet: corrected } }).finally(reload);
  /** @param {unknown} [error] @returns {Promise<LibraryEntry | undefined>} */
  const review = (error) =>
    askSheet({
      rules,
      sheet,
      error,
      action: t("Accept"),
      keep: async (typed, file) => store(await withPortrait(session, typed, file)),
    });
  /** @param {LibraryEntry | undefined} entry */
  async function takeUp(entry) {
    if (!entry) return;
    onAccept?.(ruleset);
    if (fight && playing) await attempt(() => sendSheet(fight, playing.id, entry.sheet, true));
    else if (fight) await addCombatants(fight, entry.id);
    else if (accepted)
      notify(t("Fights keep the copies that they have. To change one, select it in its fight."));
  }
  const accept = () =>
    store()
      .catch((error) =>
        error instanceof Problem && error.status === 422 ? review(error) : Promise.reject(error),
      )
      .then(takeUp);
  const sendBack = () =>
    ask({
      title: t("Send back"),
      action: t("Send back"),
      schema: { type: "object", properties: { reason: { type: "string", maxLength: 200 } } },
      hints: rulesHints(rules),
      submit: (json) => ransen.transport.json("POST", `${path}/decline`, { json }).finally(reload),
    });

  const names = { player: seats?.find(({ id }) => id === proposal.seat)?.name, name: sheet.name || sheet.id };
  const earlier = playing?.sheet ?? accepted?.sheet;
  return html`<div class="proposal row">
    ${portrait && html`<img class="portrait" src=${portrait} alt="" />`}
    <span class="grow">
      <strong>${earlier ? t("{player} has edited {name}.", names) : t("{player} has sent in {name}.", names)}</strong>
      <small>${earlier ? changes(rules, earlier, sheet) : `${rules.name} · ${hpOnSheet(sheet)}`}</small>
      ${proposal.removes_portrait && html`<small>${t("No portrait")}</small>`}
    </span>
    ${button(t("Send back"), sendBack, "small quiet")}
    ${button(t("Review…"), () => review().then(takeUp), "small")}
    ${button(t("Accept"), accept, "small primary")}
  </div>`;
}

/** Every field that differs: with both values if they are short, and else by name. @param {Rules} rules @param {Fields} before @param {Fields} after */
function changes(rules, before, after) {
  const fields = Object.keys({ ...before, ...after }).filter(
    (field) =>
      !NOT_COMPARED.includes(field) && JSON.stringify(before[field]) !== JSON.stringify(after[field]),
  );
  return fields
    .map((field) => {
      const change = [before, after].map((sheet) => inWords(rules, sheet[field]) || "—").join(" → ");
      return change.length > MAX_CHANGE_CHARS ? rules.term(field) : `${rules.term(field)} ${change}`;
    })
    .join(" · ");
}
