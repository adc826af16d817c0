// An action that the GM makes up, aims on the board, and may keep as the table's content.

import { ask } from "../forms/ask.js";
import { sceneHints } from "../forms/hints.js";
import { contentPath } from "../rules.js";
import { attempt, notify } from "../ui/notices.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { formOf, takeUpContent, usualReason } from "./commands.js";
import { AimPicker } from "./picking.js";

/** @import { Entry, Scene } from "../types.js" */

// An action is kept in the first of these that the ruleset has.
const SECTIONS = ["abilities", "spells"];

/** @param {Scene} scene @param {string | null} selected */
export function improvise(scene, selected) {
  const { rules, head } = scene;
  const section = String(SECTIONS.find((each) => rules.contentSchema.properties?.[each]));
  const form = formOf(scene, "Improvise", ["targets", "at"]);
  /** @param {{keep?: boolean, action: Entry}} typed */
  async function submit({ keep, ...fields }) {
    const { id } = fields.action;
    if (keep && rules.content[section]?.some((entry) => entry.id === id))
      throw new Error(t("Another entry has the ID {id}.", { id }));
    const done = await scene.send({ ...fields, type: "Improvise" });
    // The action has happened, so a failure to keep it must not leave the form to be sent again.
    if (done && keep) await attempt(() => save(scene, section, fields.action));
  }
  return ask({
    title: rules.term("Improvise"),
    action: t("Apply"),
    schema: { ...form, properties: { ...form.properties, keep: { type: "boolean" } } },
    hints: sceneHints(scene),
    value: { actor: head.turn.actors[0] ?? selected ?? undefined, reason: usualReason() },
    picker: (field) => html`<${AimPicker} scene=${scene} ...${field} />`,
    submit,
  });
}

/** @param {Scene} scene @param {string} section @param {Entry} action */
async function save(scene, section, action) {
  const { session, rules } = scene;
  await session.ransen.transport.json("PATCH", contentPath(session, rules.id), {
    json: { [section]: [action] },
  });
  notify(t("Saved under {section}.", { section: rules.term(section) }));
  await takeUpContent(scene);
}
