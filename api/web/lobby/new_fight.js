// Making a fight: empty, from a ruleset's sample, or with the party of the one before.

import { go } from "../address.js";
import { Fields } from "../forms/fields.js";
import { rulesHints } from "../forms/hints.js";
import { Checkbox, Labelled, NumberInput, Select, TextInput } from "../forms/inputs.js";
import { Unlooted } from "../gm/unlooted.js";
import { loadRules } from "../rules.js";
import { Form, openDialog } from "../ui/dialog.js";
import { useLoad } from "../ui/loading.js";
import { attempt } from "../ui/notices.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { entryName, sampleFight } from "../words/vocabulary.js";
import { newestFights } from "./news.js";
import { inParty, Party } from "./party.js";
import { usualRuleset } from "./usual_ruleset.js";

/** @import { CarriedOver, Fight, NewFight, Scene, Session, View } from "../types.js" */
/** @typedef {ReturnType<typeof firstDraft>} Draft */

const OLD_SESSION_MS = 12 * 60 * 60 * 1000;

/** @param {Session} session @param {Scene} [earlier] The fight whose party goes on. */
export async function newFight(session, earlier) {
  const [{ play_session: sitting }, { fights }, ruleset] = await Promise.all([
    session.table.info(),
    newestFights(session, 1),
    earlier?.head.ruleset ?? usualRuleset(session),
  ]);
  const latest = fights.find((fight) => fight.play_session === sitting.id);
  const old = latest !== undefined && Date.now() - Date.parse(latest.created_at) > OLD_SESSION_MS;
  const title = earlier ? t("Next fight with this party") : t("New fight");
  await openDialog(
    title,
    (close) =>
      html`<${Drafting} session=${session} ruleset=${ruleset} earlier=${earlier} old=${old} close=${close} />`,
  );
}

/** @param {string} ruleset @param {View | undefined} earlier @param {boolean} old */
function firstDraft(ruleset, earlier, old) {
  return {
    name: "",
    ruleset,
    sample: false,
    width: 16,
    height: 12,
    dice: earlier?.dice ?? "server",
    options: earlier?.options ?? {},
    party:
      earlier?.combatants
        .filter((each) => inParty(each) && (each.pc || each.state !== "fled"))
        .map(({ id }) => id) ?? [],
    leftBehind: /** @type {Map<string, string[]>} */ (new Map()),
    newSession: old,
  };
}

/**
 * In columns from the left, each about the middle. Everyone gets as much room as the largest needs.
 * @param {Draft} draft @param {View} earlier @returns {CarriedOver[]}
 */
function lineUp({ party, leftBehind, height, width }, earlier) {
  const step = Math.max(
    1,
    ...earlier.combatants.filter(({ id }) => party.includes(id)).map(({ size }) => size),
  );
  const rows = Math.max(Math.min(party.length, Math.floor(height / step)), 1);
  const left = width > Math.ceil(party.length / rows) * step + 1 ? 1 : 0;
  const top = Math.max(Math.floor((height - rows * step) / 2), 0);
  return party.map((id, n) => ({
    from_fight: earlier.id,
    id,
    without_conditions: leftBehind.get(id) ?? [],
    position: [left + Math.floor(n / rows) * step, top + (n % rows) * step],
  }));
}

/** @param {Session} session @param {Draft} draft @param {View} [earlier] @returns {NewFight} */
function creation(session, draft, earlier) {
  const { name, ruleset, width, height, dice, options } = draft;
  const rules = session.rulesets.find(({ id }) => id === ruleset);
  const own = { name, ruleset, dice, options };
  if (draft.sample && rules) return { ...sampleFight(rules), ...own };
  return { ...own, map: { width, height }, combatants: earlier ? lineUp(draft, earlier) : [] };
}

/** @param {Fight} fight */
async function closeIfOpen(fight) {
  if ((await fight.view()).status !== "closed")
    await fight.send({ type: "CloseFight" }, { expectedVersion: null });
}

/** @param {{session: Session, ruleset: string, earlier?: Scene, old: boolean, close: () => void}} props */
function Drafting({ session, ruleset: usual, earlier, old, close }) {
  const [draft, setDraft] = useState(firstDraft(usual, earlier?.head, old));
  /** @param {keyof Draft} field */
  const bound = (field) => ({
    value: draft[field],
    onChange: (/** @type {unknown} */ value) => setDraft({ ...draft, [field]: value }),
  });
  /** @param {"sample" | "newSession"} field @param {string} text */
  const tick = (field, text) =>
    html`<${Checkbox} label=${text} checked=${draft[field]} onChange=${bound(field).onChange} />`;
  const rules = useLoad(() => loadRules(session, draft.ruleset), [draft.ruleset]).value;
  async function create() {
    const json = creation(session, draft, earlier?.head);
    // Nothing that cannot be undone happens before the new fight is known to be acceptable.
    if (draft.newSession) {
      await session.ransen.transport.json("POST", `${session.table.path}/fights/check`, {
        json,
        repeatable: true,
      });
      await session.table.beginPlaySession();
      bound("newSession").onChange(false);
    }
    const { id } = await session.table.createFight(json);
    if (earlier) await attempt(() => closeIfOpen(earlier.fight));
    go({ fight: id });
    close();
  }
  const systems = session.rulesets.map((each) => ({ value: each.id, label: entryName(each) }));
  const dice = [
    { value: "server", label: t("Server rolls") },
    { value: "supplied", label: t("Physical dice") },
  ];
  /** @param {"width" | "height"} side */
  const extent = (side) =>
    html`<${Labelled} label=${label(side)}><${NumberInput} required min="1" max="256" ...${bound(side)} /><//>`;
  const setRuleset = (/** @type {string} */ ruleset) => setDraft({ ...draft, ruleset, options: {} });
  return html`<${Form} action=${t("Create")} onSubmit=${create}>
    ${earlier && html`<${Unlooted} fight=${earlier.fight} view=${earlier.head} />`}
    <div class="fields pairs">
      <${Labelled} wide label=${label("name")}><${TextInput} required maxlength="200" ...${bound("name")} /><//>
      <${Labelled} label=${t("System")}>
        <${Select} disabled=${!!earlier} choices=${systems} value=${draft.ruleset} onChange=${setRuleset} />
      <//>
      <${Labelled} label=${label("roll")}><${Select} choices=${dice} ...${bound("dice")} /><//>
      ${!draft.sample && [extent("width"), extent("height")]}
    </div>
    ${
      earlier
        ? html`<${Party} earlier=${earlier} value=${draft} onChange=${(/** @type {Partial<Draft>} */ changes) => setDraft({ ...draft, ...changes })} />`
        : tick("sample", t("Start from the sample map and combatants"))
    }
    ${
      old &&
      html`<div class="callout">
      <p>${t("The last fight of this play session was over 12 hours ago.")}</p>
      ${tick("newSession", t("Begin a new play session: monster knowledge starts afresh"))}
    </div>`
    }
    ${
      rules &&
      html`<details class="group">
      <summary>${label("options")}</summary>
      <${Fields} key=${rules.id} schema=${rules.options} hints=${rulesHints(rules)} ...${bound("options")} />
    </details>`
    }
  <//>`;
}
