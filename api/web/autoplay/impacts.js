// What the latest commit did, shown for a moment on the tokens: blows, hits, misses, damage and healing.

import { middleOf } from "../board/geometry.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { causeOf } from "./pacing.js";

/** @import { Fields, Scene } from "../types.js" */

const FAILED = ["failure", "fumble"];
const MOST_LINES = 3;
const LINE_HEIGHT = 15;

/** An amount is null for a player who may not see it. @param {Fields} event @param {Scene} scene */
function impactOf(event, { rules }) {
  const amount = event.amount ?? event.damage;
  const passed = event.type === "CheckRolled" && !FAILED.includes(String(event.outcome));
  if (event.type === "DamageDealt" || event.type === "DamageRolled")
    return ["harm", typeof amount === "number" ? `−${amount}` : t("Hit!")];
  if (event.type === "Healed" || event.type === "HealingRolled")
    return ["help", typeof amount === "number" ? `+${amount}` : t("Healed")];
  if (event.hit === false || (event.type === "AttackRolled" && FAILED.includes(String(event.outcome))))
    return ["miss", t("Miss")];
  if (passed && event.purpose === "evade") return ["miss", t("Evaded")];
  if (event.resisted === true || (passed && event.purpose === "resist")) return ["miss", t("Resisted")];
  if (event.type === "ConditionAdded" && event.condition)
    return ["state", rules.thing(String(event.condition))];
  return null;
}

/** @param {{scene: Scene}} props */
export function Impacts({ scene }) {
  const { view } = scene;
  const commit = scene.live ? causeOf(view) : undefined;
  const events = /** @type {Fields[]} */ (commit?.events ?? []);
  if (events.some(({ type }) => type === "Rewound")) return null;
  const bodies = new Map(view.combatants.map((each) => [each.id, each]));
  const bodyOf = (/** @type {unknown} */ id) => bodies.get(String(id));
  const blows = events.flatMap(({ actor, target, targets }) =>
    [target ?? targets].flat().flatMap((id) => {
      const [from, to] = [bodyOf(actor), bodyOf(id)];
      return from && to && from !== to ? [`M${middleOf(from)}L${middleOf(to)}`] : [];
    }),
  );
  const told = events.flatMap((event) => {
    const [impact, body] = [impactOf(event, scene), bodyOf(event.target ?? event.combatant)];
    return impact && body ? [{ body, kind: impact[0], text: impact[1] }] : [];
  });
  const labels = [...Map.groupBy(told, ({ body }) => body)].flatMap(([body, impacts]) => {
    const [x, y] = middleOf(body);
    return impacts.slice(-MOST_LINES).map(
      ({ kind, text }, line) => html`<text class=${kind} data-on=${body.id}
        x=${x} y=${y - 14 + line * LINE_HEIGHT}>${text}</text>`,
    );
  });
  return html`<g key=${view.version} class="impacts" aria-hidden="true">
    <path d=${[...new Set(blows)].join("")} />${labels}
  </g>`;
}
