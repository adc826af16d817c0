// Why a commit came out as it did, and what can be done about it.

import { linkTo } from "../address.js";
import { askCommand } from "../gm/commands.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { copy } from "../ui/sharing.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { dateAndTime, language, t } from "../words/language.js";
import { raiseDispute, redo } from "./disputes.js";

/** @import { Explanation, Markup, Scene } from "../types.js" */

/** @param {Scene} scene @param {number} version */
export function explain(scene, version) {
  const body = (/** @type {() => void} */ close) =>
    html`<${Explained} scene=${scene} version=${version} close=${close} />`;
  return openDialog(t("Why: #{version}", { version }), body, "wide");
}

/** @param {string} title @param {Markup[]} items */
function part(title, items) {
  return items.length > 0 && html`<h3>${title}</h3><ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** @param {{scene: Scene, version: number, close: () => void}} props */
function Explained({ scene, version, close }) {
  const loaded = useLoad(() => scene.fight.explanation(version, language()), [version]);
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const { headline, at, hash, follows, steps, rolls, changes, rules } = loaded.value;
  const cited = (/** @type {string | null} */ rule) => rule && html` <b class="rule">${rule}</b>`;
  const clauses = rules.flatMap(({ id, clauses }) => clauses.map((clause) => ({ id, ...clause })));
  return html`<div class="explanation">
      <p class="row">
        <strong>${headline}</strong><span class="muted">${dateAndTime(at)}</span>
        ${follows && button(t("Follows #{follows}", { follows }), () => explain(scene, follows), "small")}
      </p>
      ${part(
        t("What happened"),
        steps.map(({ text, rule }) => html`${text}${cited(rule)}`),
      )}
      ${part(
        label("roll"),
        rolls.map(({ text }) => text),
      )}
      ${part(
        t("What changed"),
        changes.map(({ text }) => text),
      )}
      ${part(
        t("Rules"),
        clauses.map(
          ({ id, basis_text: basis, gist }) => html`${cited(id)} ${gist} <span class="tag">${basis}</span>`,
        ),
      )}
      <p class="hash">${t("Hash")} ${hash}</p>
    </div>
    <footer><${Uses} scene=${scene} explanation=${loaded.value} close=${close} /></footer>`;
}

/** @param {{scene: Scene, explanation: Explanation, close: () => void}} props */
function Uses({ scene, explanation, close }) {
  const { session, head, fight } = scene;
  const { version, chat, rolls } = explanation;
  /** @param {() => unknown} work */
  const leaving = (work) => () => {
    close();
    return work();
  };
  const rules = session.isGm && head.status !== "closed" && version > 1;
  const rewind = () => askCommand(scene, "Rewind", { to_version: version - 1 });
  const claimed = explanation.steps.some(({ event }) => event === "ModifierClaimed");
  const veto = () =>
    askCommand(scene, "Redo", { version, veto_claims: true, changes: [], modifiers: [] }, { replay: true });
  return [
    button(
      t("Show on the board"),
      leaving(() => scene.setAt(version)),
    ),
    button(t("Copy as chat"), () => copy(chat)),
    button(t("Link"), () => copy(linkTo(session, { fight: fight.id, at: version }))),
    rules && claimed && button(scene.rules.term("VetoClaims"), leaving(veto)),
    rules && button(t("Rewind to before"), leaving(rewind)),
    rules &&
      rolls.length > 0 &&
      button(
        scene.rules.term("Redo"),
        leaving(() => redo(scene, explanation)),
      ),
    session.me.role !== "spectator" &&
      button(
        t("Dispute"),
        leaving(() => raiseDispute(scene, version)),
        "primary",
      ),
  ];
}
