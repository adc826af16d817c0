// What a player chooses about an action besides its aim: feats, ranks, who pays, whom an area spares, and
// the parts to strike. The Owlbear extension shares this.

import { Select } from "../forms/inputs.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { partName } from "../words/vocabulary.js";
import { combatantIn, entryOf } from "./offers.js";
import { featsOf } from "./targets.js";

/** @import { Combatant, Entry, Fields, Forecast, Markup, Offer, View, Vocabulary } from "../types.js" */
/** @import { Declared, Pick } from "./targets.js" */

/**
 * @typedef {object} Choosing
 * @property {Vocabulary} words
 * @property {View} view
 * @property {Offer} offer
 * @property {Fields} options The fields that have been set, over those of the offer's command.
 * @property {(options: Fields) => void} onChange
 */

/** @param {{pressed: boolean, onClick: () => void, children?: Markup}} props */
export function Toggle({ pressed, children, ...attributes }) {
  return html`<button type="button" class="small" aria-pressed=${pressed} ...${attributes}>${children}</button>`;
}

/** @param {Choosing} props */
export function Feats({ words, view, offer, options, onChange }) {
  if (offer.feats.length === 0) return null;
  const declared = featsOf({ ...offer.command, ...options });
  const actor = combatantIn(view, offer.command.actor);
  /** Leaving someone out of an area may have depended on a feat. @param {Declared[]} feats */
  function declare(feats) {
    const spare = feats.length < declared.length ? undefined : options.spare;
    onChange({ ...options, spare, feats: feats.map((feat) => (Number(feat.rank) > 1 ? feat : feat.id)) });
  }
  const toggles = offer.feats.map(({ id, ranks }) => {
    const place = declared.findIndex((feat) => feat.id === id);
    const name = words.thing(id, actor);
    return html`<${Toggle} key=${id} pressed=${place >= 0} data-feat=${id} title=${words.about(id)?.summary}
      onClick=${() => declare(place < 0 ? [...declared, { id }] : declared.toSpliced(place, 1))}>${name}<//>
      ${
        place >= 0 &&
        html`<${Rank} of=${name} ranks=${ranks} value=${declared[place].rank}
        onChange=${(/** @type {number} */ rank) => declare(declared.with(place, { id, rank }))} />`
      }`;
  });
  return html`<div class="row chips" role="group" aria-label=${t("Declare")}>
    <span class="muted">${t("Declare")}</span>${toggles}
  </div>`;
}

/** @param {{of: string, ranks: number, value?: number, onChange: (rank: number) => void}} props */
function Rank({ of, ranks, value = 1, onChange }) {
  if (ranks <= 1) return null;
  const choices = Array.from({ length: ranks }, (_, below) => ({
    value: String(below + 1),
    label: t("Rank {rank}", { rank: below + 1 }),
  }));
  return html`<${Select} aria-label=${t("Rank of {name}", { name: of })} choices=${choices} value=${String(value)}
    onChange=${(/** @type {string} */ rank) => onChange(Number(rank))} />`;
}

/** The action's own rank, and the item that pays its MP. @param {Choosing} props */
export function RankAndPayer({ words, view, offer, options, onChange }) {
  const command = { ...offer.command, ...options };
  const actor = combatantIn(view, command.actor);
  const [id, section] = entryOf(offer) ?? [""];
  const listed = /** @type {Declared[]} */ (actor?.sheet?.[String(section)] ?? []);
  const rank = command.rank ?? listed.find((each) => each.id === id)?.rank;
  const payers = offer.pay_from.map((item) => {
    const charges = actor?.pack?.find((stack) => stack.item === item)?.charges;
    return { value: item, label: words.thing(item) + (charges ? ` (MP ${charges})` : "") };
  });
  return html`<${Rank} of=${words.thing(id, actor)} ranks=${offer.ranks} value=${rank}
      onChange=${(/** @type {number} */ chosen) => onChange({ ...options, rank: chosen })} />
    ${
      payers.length > 0 &&
      html`<${Select} aria-label=${words.term("pay_from")} choices=${payers} none=${t("Own MP")}
      value=${command.pay_from}
      onChange=${(/** @type {string} */ item) => onChange({ ...options, pay_from: item || undefined })} />`
    }`;
}

/** @param {Choosing & {forecast?: Forecast | null}} props */
export function Spared({ words, view, options, onChange, forecast }) {
  const spared = /** @type {string[]} */ (options.spare ?? []);
  const struck = forecast?.can_spare ? forecast.targets.map(({ combatant }) => combatant) : [];
  const inArea = view.combatants.filter(({ id }) => struck.includes(id) || spared.includes(id));
  if (inArea.length === 0) return null;
  /** @param {string} id */
  function toggle(id) {
    const others = spared.filter((each) => each !== id);
    onChange({ ...options, spare: spared.includes(id) ? others : [...spared, id] });
  }
  return html`<div class="row chips" role="group" aria-label=${words.term("spare")}>
    <span class="muted">${words.term("spare")}</span>
    ${inArea.map(
      ({ id, name }) => html`<${Toggle} key=${id} pressed=${spared.includes(id)} data-spare=${id}
      onClick=${() => toggle(id)}>${name}<//>`,
    )}
  </div>`;
}

/** A row for each picked combatant that has parts. @param {{view: View, offer: Offer, picks: Pick[], onPick: (pick: Pick) => void}} props */
export function PartChoices({ view, offer, picks, onPick }) {
  const owners = view.combatants.filter(({ id }) => offer.parts[id] && picks.some((pick) => pick.id === id));
  /** @param {Combatant} owner @param {Entry} part */
  function choice(owner, { id: part, hp }) {
    const pressed = picks.some((pick) => pick.id === owner.id && pick.part === part);
    return html`<${Toggle} key=${part} pressed=${pressed} data-part=${part}
      disabled=${!pressed && !offer.parts[owner.id].includes(part)} onClick=${() => onPick({ id: owner.id, part })}>
      ${partName(part, owner)}${hp !== null && html`<small>${hp}</small>`}
    <//>`;
  }
  return owners.map(
    (owner) => html`<div key=${owner.id} class="row chips" role="group" aria-label=${owner.name}>
      ${owners.length > 1 && html`<span class="muted">${owner.name}</span>`}
      ${/** @type {Entry[]} */ (owner.parts).map((part) => choice(owner, part))}
    </div>`,
  );
}

/** What the action and its declared feats do. It is one line until it is opened. @param {Omit<Choosing, "onChange">} props */
export function About({ words, offer, options }) {
  const own = entryOf(offer);
  const feats = featsOf({ ...offer.command, ...options }).map(({ id }) => words.about(id));
  const told = [...feats.toReversed(), own && words.about(...own)].filter((each) => !!each);
  if (told.length === 0) return null;
  return html`<details class="about">
    <summary>${told[0].summary}</summary>
    ${told[0].text && html`<p>${told[0].text}</p>`}
    ${told.slice(1).map(({ name, summary, text }) => html`<p><b>${name}</b> ${summary} ${text}</p>`)}
  </details>`;
}
