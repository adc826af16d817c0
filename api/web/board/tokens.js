// Combatants on the board. A side has its own shape as well as its own colour.

import { html } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { middleOf } from "./geometry.js";
import { usePicture } from "./pictures.js";

/** @import { Combatant, Side } from "../types.js" */

/** @type {Record<Side, string>} */
const SHAPES = {
  friendly: "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0z",
  hostile: "M-14-16l9 4h10l9-4v21l-14 11l-14-11z",
  neutral: "M-13-13h26v26h-26z",
};
const STATE_MARKS = { active: "", down: "↓", dead: "✕", surrendered: "⚐", fled: "→" };
const BAR_WIDTH = 28;
const graphemes = new Intl.Segmenter();
/** Segmenting is the slowest part of drawing a crowd. @type {Map<string, string>} */
const initialsByName = new Map();

/** "Marsh imp 3" is M3, "Goblin archer" is Ga, and "Aria" is Ar. @param {string} name */
function initials(name) {
  const plain = name.normalize("NFKC").trim();
  const [first = "?", second = ""] = Array.from(graphemes.segment(plain), (part) => part.segment);
  const numbering = plain.slice(1).match(/\d{1,3}$|\b[A-Z]$/)?.[0];
  const lastWord = plain.match(/\s(\w)\S*$/)?.[1];
  return first.toUpperCase() + (numbering ?? (/^\w/.test(plain) ? (lastWord ?? second) : ""));
}

/** @param {Pick<Combatant, "name" | "side" | "state" | "portrait">} props */
function Face({ name, side, state, portrait }) {
  if (!initialsByName.has(name)) initialsByName.set(name, initials(name));
  const text = STATE_MARKS[state] || String(initialsByName.get(name));
  const letters = html`<text class=${text.length > 2 ? "long" : ""}>${text}</text>`;
  const mark = STATE_MARKS[state] || name.match(/\d{1,3}$/)?.[0];
  return html`<path class="shape" d=${SHAPES[side]} />
    ${portrait ? html`<${Portrait} id=${portrait} mark=${mark} fallback=${letters} />` : letters}`;
}

/**
 * It lies inside the side's shape, which still shows round it.
 * @param {{id: string, mark?: string, fallback: unknown}} props `mark` is a copy's number, or a state's sign.
 */
function Portrait({ id, mark, fallback }) {
  const url = usePicture(id);
  if (!url) return fallback;
  return html`<image href=${url} x="-12" y="-12" width="24" height="24" preserveAspectRatio="xMidYMin slice" />
    ${mark && html`<text class="over-portrait" x="-9" y="8">${mark}</text>`}`;
}

/** @param {Combatant} combatant */
function classes({ side, state, hidden }) {
  return `token ${side} ${state === "active" ? "" : "out"} ${hidden ? "hidden" : ""}`;
}

/** The token, for use in text. @param {{combatant: Combatant}} props */
export function Badge({ combatant }) {
  return html`<svg class=${`badge ${classes(combatant)}`} viewBox="-18 -18 36 36" aria-hidden="true">
    ${Face(combatant)}
  </svg>`;
}

/** @param {{combatants: Combatant[], acting: string[], selected: string | null}} props */
export function Tokens({ combatants, acting, selected }) {
  const fallen = combatants.filter(({ state }) => state !== "active" && state !== "fled");
  const standing = combatants.filter(({ state }) => state === "active");
  return [...fallen, ...standing].map((combatant) => {
    const { id, name, state, size = 1, conditions } = combatant;
    const { hp, maxHp } = wholeHp(combatant);
    const [x, y] = middleOf(combatant);
    const place = { translate: `${x}px ${y}px`, scale: String(size) };
    return html`<g key=${id} class=${classes(combatant)} data-combatant=${id} style=${place}>
      <title>${state === "active" ? name : `${name} (${label(state)})`}</title>
      ${acting.includes(id) && html`<circle class="acting" r="20" />`}
      ${id === selected && html`<path class="selected" d="M-19-11v-8h8M19-11v-8h-8M-19 11v8h8M19 11v8h-8" />`}
      ${Face(combatant)}
      ${state === "active" && hp !== null && maxHp ? health(Math.max(hp, 0) / maxHp) : null}
      ${
        conditions.length > 0 &&
        html`<g class="afflicted" transform="translate(13 -12)">
        <circle r="6" /><text>!</text>
      </g>`
      }
    </g>`;
  });
}

/** A monster's parts are summed, since it may fight on without its first. @param {Combatant} combatant */
export function wholeHp({ hp, max_hp: maxHp, parts: listed }) {
  const parts = /** @type {{hp: number, max_hp: number}[]} */ (listed ?? []);
  if (hp === null || parts.length === 0) return { hp, maxHp };
  return {
    hp: parts.reduce((sum, part) => sum + Math.max(part.hp, 0), 0),
    maxHp: parts.reduce((sum, part) => sum + part.max_hp, 0),
  };
}

/** @param {number} share */
function health(share) {
  const box = { x: -BAR_WIDTH / 2, y: 13, height: 5, rx: 2 };
  return html`<rect class="bar" ...${box} width=${BAR_WIDTH} />
    <rect class=${share > 1 / 3 ? "health" : "health low"} ...${box} width=${BAR_WIDTH * share} />`;
}
