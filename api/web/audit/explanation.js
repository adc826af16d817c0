// Why a commit came out as it did, and what can be done about it.

import { linkTo } from "../address.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { copy } from "../ui/sharing.js";
import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { dateAndTime, language, t } from "../words/language.js";
import { redo, rewind } from "./corrections.js";
import { raiseDispute } from "./disputes.js";

/** @import { Explanation, Markup, Scene } from "../types.js" */

/** @param {Scene} scene @param {number} version */
export function explain(scene, version) {
  const body = (/** @type {() => void} */ close) =>
    html`<${Explained} scene=${scene} version=${version} close=${close} />`;
  return openDialog(t("Why: #{version}", { version }), body, "wide");
}

/** @param {string} title @param {Markup[]} items */
function section(title, items) {
  return items.length > 0 && html`<h3>${title}</h3><ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** @param {{scene: Scene, version: number, close: () => void}} props */
function Explained({ scene, version, close }) {
  const loaded = useLoad(() => scene.fight.explanation(version, language()), [version]);
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const { headline, notice, at, hash, follows, steps, rolls, changes, rules } = loaded.value;
  const cited = (/** @type {string | null} */ rule) => rule && html` <b class="rule">${rule}</b>`;
  const clauses = rules.flatMap(({ id, clauses }) => clauses.map((clause) => ({ id, ...clause })));
  return html`<div class="explanation">
      <p class="row">
        <strong>${headline}</strong>${notice && html`<span class="tag notice">${notice}</span>`}
        <span class="muted">${dateAndTime(at)}</span>
        ${follows && button(t("Follows #{follows}", { follows }), () => explain(scene, follows), "small")}
      </p>
      ${section(
        t("What happened"),
        steps.map(({ text, rule }) => html`${text}${cited(rule)}`),
      )}
      ${section(
        label("roll"),
        rolls.map(({ text }) => text),
      )}
      ${section(
        t("What changed"),
        changes.map(({ text }) => text),
      )}
      ${section(
        t("Rules"),
        clauses.map(
          ({ id, basis_text: basis, gist }) => html`${cited(id)} ${gist} <span class="tag">${basis}</span>`,
        ),
      )}
      <p class="hash">${t("Hash")} ${hash}</p>
    </div>
    <footer><${Buttons} scene=${scene} explanation=${loaded.value} close=${close} /></footer>`;
}

/** @param {{scene: Scene, explanation: Explanation, close: () => void}} props */
function Buttons({ scene, explanation, close }) {
  const { session, head, fight } = scene;
  const { version, chat, rolls, follows, rewound_by: rewoundBy, replayed } = explanation;
  /** A button that closes the explanation first. @param {string} text @param {() => unknown} work */
  const leave = (text, work, kind = "") =>
    button(
      text,
      () => {
        close();
        return work();
      },
      kind,
    );
  const mayCorrect = session.isGm && head.status !== "closed" && version > 1;
  const mayRedo = mayCorrect && (rewoundBy === null || replayed);
  const claimed = explanation.steps.some(({ event }) => event === "ModifierClaimed");
  const { term } = scene.rules;
  return [
    leave(t("Show on the board"), () => scene.setAt(version)),
    button(t("Copy as chat"), () => copy(chat)),
    button(t("Link"), () => copy(linkTo(session, { fight: fight.id, at: version }))),
    mayRedo && claimed && leave(term("VetoClaims"), () => redo(scene, explanation, { veto_claims: true })),
    mayCorrect && rewoundBy === null && leave(t("Rewind to before"), () => rewind(scene, version)),
    mayRedo && (rolls.length > 0 || follows) && leave(term("Redo"), () => redo(scene, explanation)),
    session.me.role !== "spectator" && leave(t("Dispute"), () => raiseDispute(scene, version), "primary"),
  ];
}
