// An action that the GM makes up, aims on the board, and may keep as the table's content.

import { loadCatalogue } from "../abilities/catalogue.js";
import { abilityHints } from "../abilities/hints.js";
import { ask } from "../forms/ask.js";
import { partChoices, sceneHints } from "../forms/hints.js";
import { without } from "../forms/schema.js";
import { contentPath } from "../rules.js";
import { attempt, notify } from "../ui/notices.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { formOf, takeUpContent, usualReason } from "./commands.js";
import { AimPicker } from "./picking.js";

/** @import { Entry, Scene } from "../types.js" */

/** @param {Scene} scene @param {string | null} selected */
export async function improvise(scene, selected) {
  const { rules, head } = scene;
  const form = formOf(scene, "Improvise", ["targets", "at", "part", "with_part"]);
  // An action is kept in the section whose entries have its shape.
  const shape = form.properties?.action.title;
  const sections = Object.entries(rules.contentSchema.properties ?? {});
  const section = sections.find(([, { items }]) => items?.title === shape)?.[0] ?? "abilities";
  const action = without(form.properties?.action ?? {}, ["template", "with"]);
  /** @param {{keep?: boolean, action: Entry, actor?: string, with_part?: string}} typed */
  async function submit({ keep, ...fields }) {
    const { id } = fields.action;
    if (keep && rules.content[section]?.some((entry) => entry.id === id))
      throw new Error(t("Another entry has the ID {id}.", { id }));
    // The acting part may have been picked for another actor.
    const actor = head.combatants.find((each) => each.id === fields.actor);
    const acts = actor && partChoices(actor).some(({ value }) => value === fields.with_part);
    const done = await scene.send({
      ...fields,
      with_part: acts ? fields.with_part : undefined,
      type: "Improvise",
    });
    // The action has happened, so a failure to keep it must not leave the form to be sent again.
    if (done && keep) await attempt(() => save(scene, section, fields.action));
  }
  return ask({
    title: rules.term("Improvise"),
    action: t("Apply"),
    schema: { ...form, properties: { ...form.properties, action, keep: { type: "boolean" } } },
    hints: abilityHints(await loadCatalogue(rules), sceneHints(scene)),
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
