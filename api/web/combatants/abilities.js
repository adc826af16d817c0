// A combatant's abilities and spells: what each does, what is left of it, and its standing order.

import { Select } from "../forms/inputs.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { entryName, partName } from "../words/vocabulary.js";

/** @import { Combatant, Command, Description, Entry, Markup, Vocabulary } from "../types.js" */
/**
 * `send` is given only to a seat that may command the combatant now.
 * @typedef {{words: Vocabulary, combatant: Combatant, send?: (command: Command) => unknown}} Owning
 */

const ORDERS = ["ask", "ask_if_decisive", "if_decisive", "always", "never"];
// The order for every ability that has none of its own.
const ANY_ABILITY = "ability";

/** @param {Owning} owning */
export function Abilities(owning) {
  const { words, combatant } = owning;
  const spells = /** @type {(string | Entry)[]} */ (combatant.sheet?.spells ?? []);
  const abilities = (combatant.abilities ?? []).map((ability) => {
    const { id, part, use, optional, uses_left: left, ready_in_round: ready } = ability;
    const tags = [
      part && partName(part, combatant),
      words.term(use),
      left !== null && t("{count} left", { count: left }),
      ready !== null && t("ready in round {round}", { round: ready }),
    ];
    return html`<li key=${`${id} ${part}`} data-ability=${id}>
      <${Told} name=${entryName(ability)} tags=${tags} about=${words.about(id, "abilities")} />
      ${optional && html`<${StandingOrder} ...${owning} ability=${id} />`}
    </li>`;
  });
  const known = spells.map((spell) => {
    const id = typeof spell === "string" ? spell : spell.id;
    return html`<li data-ability=${id}><${Told} name=${words.thing(id)} about=${words.about(id, "spells")} /></li>`;
  });
  return html`<${Listing} title=${words.term("abilities")} items=${abilities} />
    <${Listing} title=${words.term("spells")} items=${known} />`;
}

/** @param {{title: string, items: Markup[]}} props */
export function Listing({ title, items }) {
  return (
    items.length > 0 &&
    html`<section class="listing" aria-label=${title}><h3>${title}</h3><ul>${items}</ul></section>`
  );
}

/** A name, which opens to what the thing does if the reader may know. @param {{name: string, tags?: unknown[], about?: Partial<Description>}} props */
export function Told({ name, tags = [], about }) {
  const heading = html`<span>${name}</span> ${tags.filter(Boolean).map((tag) => html`<span class="tag">${tag}</span> `)}`;
  if (!about?.summary && !about?.text) return html`<p class="grow">${heading}</p>`;
  return html`<details class="grow told">
    <summary>${heading}</summary>
    <p>${about.summary}</p>
    ${about.text && html`<p class="muted">${about.text}</p>`}
  </details>`;
}

/** Nothing, for what is not one of the combatant's own optional abilities. @param {Owning & {ability: string}} props */
export function StandingOrder({ words, combatant, ability, send }) {
  const own = combatant.abilities?.find(({ id, optional }) => id === ability && optional);
  if (!own || !send) return null;
  const orders = combatant.orders ?? {};
  const choices = ORDERS.map((value) => ({ value, label: words.sense("order", value) }));
  const set = (/** @type {string} */ order) =>
    send({ type: "SetOrders", actor: combatant.id, orders: { ...orders, [ability]: order } });
  return html`<${Select} class="order-for" aria-label=${t("Standing order for {name}", { name: entryName(own) })}
    choices=${choices} value=${orders[ability] ?? orders[ANY_ABILITY] ?? combatant.ability_order} onChange=${set} />`;
}
