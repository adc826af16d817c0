// What a player keeps count of: MP, counters, and the arrows, cards and items in the pack.
// The Owlbear extension shares this.

import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";
import { Listing, Told } from "./abilities.js";

/** @import { Combatant, Vocabulary } from "../types.js" */
/** @import { Owning } from "./abilities.js" */

/** @param {Owning} props */
export function Resources({ words, combatant, send }) {
  const items = resourcesOf(words, combatant).map(({ resource, name, held, most, about, note }) => {
    /** @param {number} by @param {string} sign @param {string} label */
    const step = (by, sign, label) =>
      send &&
      html`<button type="button" class="small" data-repeats aria-label=${label}
        disabled=${held + by < 0 || held + by > (most ?? Infinity)}
        onClick=${() => send({ type: "AdjustResource", actor: combatant.id, resource, amount: by })}>${sign}</button>`;
    return html`<li key=${resource} data-resource=${resource}>
      <${Told} name=${name} tags=${[note]} about=${about} />
      ${step(-1, "−", t("One less: {name}", { name }))}
      <output>${most ? `${held}/${most}` : held}</output>
      ${step(1, "+", t("One more: {name}", { name }))}
    </li>`;
  });
  return html`<${Listing} title=${t("Resources")} items=${items} />`;
}

/** An item that has run out stays listed, so that it can be put back. @param {Vocabulary} words @param {Combatant} combatant */
function resourcesOf(words, { mp, max_mp: maxMp, counters, pack, sheet }) {
  const plain = { about: undefined, note: "" };
  const items = [...new Set([...(sheet?.pack ?? []), ...(pack ?? [])].map(({ item }) => item))].map(
    (item) => {
      const stacks = (pack ?? []).filter((stack) => stack.item === item);
      const charges = stacks.find((stack) => stack.charges)?.charges;
      return {
        resource: `item:${item}`,
        name: words.thing(item),
        held: stacks.reduce((sum, { count = 1 }) => sum + count, 0),
        most: null,
        about: words.about(item, "items"),
        note: charges ? t("{count} left in the one in use", { count: charges }) : "",
      };
    },
  );
  return [
    ...(maxMp ? [{ ...plain, resource: "mp", name: "MP", held: Number(mp), most: maxMp }] : []),
    ...(counters ?? []).map((counter) => ({
      ...plain,
      resource: `counter:${counter.id}`,
      name: entryName(counter),
      held: counter.value,
      most: counter.max,
    })),
    ...items,
  ];
}
