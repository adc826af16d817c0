// What has happened since this seat last acted, and which of it concerns its own combatants.

import { wholeHp } from "../board/tokens.js";
import { useLoad } from "../ui/loading.js";
import { useMemo } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { useEntries } from "./entries.js";

/** @import { Combatant, Commit, LogEntry, Scene, View } from "../types.js" */
/**
 * @typedef {object} News
 * @property {LogEntry[]} entries The oldest first.
 * @property {string[]} changes To the HP, state and conditions of the seat's own combatants.
 * @property {string[]} own The lines in which others did something to those combatants, what came of the
 *   seat's answers to them, and verdicts.
 * @property {string[]} rest The other lines, without the offers that have since been answered.
 */

const MOST_ENTRIES = 80;
// A player sends these while waiting, and may not have read what came before.
const BOOKKEEPING = ["AdjustResource", "SetOrders", "SetAutoplay"];

/** In a replay it is the one step that is shown. @param {Scene} scene @param {boolean} wanted @returns {News | undefined} */
export function useNews(scene, wanted) {
  const { fight, view, live, session } = scene;
  const follows = live && session.me.role !== "spectator";
  const log = useEntries(scene, wanted ? (follows ? MOST_ENTRIES : 1) : 0);
  const commitAt = useKept(
    async (version) => (await fight.commits({ after: version - 1, limit: 1 }).next()).value,
  );
  const viewAt = useKept((at) => fight.view({ at }));
  const mine = view.combatants.filter(({ seat }) => seat === session.me.seat);
  const isOwn = (/** @type {LogEntry} */ { by }) => by.seat === session.me.seat && !by.autoplay;
  const isMine = (/** @type {unknown} */ id) => mine.some((each) => each.id === id);
  const isAboutMine = (/** @type {string} */ text) => mine.some((it) => names(text, it, view));

  /** A character also acts when the GM or autoplay plays it. @param {LogEntry} entry */
  async function isOwnAction(entry) {
    if (!isOwn(entry) && !entry.lines.some(isAboutMine)) return false;
    const { command, events } = /** @type {Commit} */ (await commitAt(entry.version));
    // Players do not see what the GM sent, only that it ended the turn.
    if (!command) return events.some(({ type, combatant }) => type === "TurnEnded" && isMine(combatant));
    // An answer to a prompt is part of someone else's action.
    if (command.prompt) return false;
    if (session.isGm) return isOwn(entry);
    return isMine(command.actor) && !BOOKKEEPING.includes(command.type);
  }

  /** @param {LogEntry} entry */
  async function isOwnAnswer(entry) {
    return !session.isGm && isOwn(entry) && !!(await commitAt(entry.version))?.command?.prompt;
  }

  /** @param {LogEntry[]} entries The latest first. */
  async function lastAction(entries) {
    for (const entry of entries) if (await isOwnAction(entry)) return entry;
  }

  async function read() {
    // Round 0 is the set-up.
    const standing = (log.value ?? []).filter(({ rewound_by: by, round }) => !live || (!by && round > 0));
    const action = live ? await lastAction(standing) : standing[0];
    const entries = standing.filter(({ version }) => version >= (action?.version ?? 0)).toReversed();
    if (entries.length === 0) return undefined;
    const before = live && mine.length > 0 ? await viewAt(entries[0].version) : view;
    // The seat's own action goes on through its own dice and answers, and is told in its order.
    const firstByOthers = entries.findIndex((entry) => entry !== action && !isOwn(entry));
    const answered = await Promise.all(entries.map(isOwnAnswer));
    const stillAsking = view.prompt && entries.findLast(({ asking }) => asking.length > 0);
    const lines = entries.flatMap((entry, place) =>
      entry.lines.flatMap((text, line) => {
        if (entry !== stillAsking && entry.asking.includes(line)) return [];
        // The damage of a player's own counter names only the enemy who takes it.
        const concerns = (entry.mark === "verdict" && line === 0) || answered[place] || isAboutMine(text);
        return { text, first: firstByOthers >= 0 && place >= firstByOthers && concerns };
      }),
    );
    return {
      entries: entries.filter(({ lines }) => lines.length > 0),
      changes: mine.flatMap((now) => changesTo(scene, now, before)),
      own: lines.filter(({ first }) => first).map(({ text }) => text),
      rest: lines.filter(({ first }) => !first).map(({ text }) => text),
    };
  }
  return useLoad(read, [log.value]).value;
}

/** Reads something of a version once. A failure is not kept. @template T @param {(version: number) => Promise<T>} read */
function useKept(read) {
  const kept = useMemo(() => /** @type {Map<number, T>} */ (new Map()), []);
  return async (/** @type {number} */ version) => {
    if (!kept.has(version)) kept.set(version, await read(version));
    return kept.get(version);
  };
}

/** A line about "Alice" does not name "Al". @param {string} text @param {Combatant} combatant @param {View} view */
function names(text, { name }, view) {
  if (!text.includes(name)) return false;
  const longer = view.combatants.filter((other) => other.name !== name && other.name.includes(name));
  return longer.reduce((left, other) => left.replaceAll(other.name, ""), text).includes(name);
}

/** @param {Scene} scene @param {Combatant} now @param {View | undefined} before */
function changesTo({ rules }, now, before) {
  const was = before?.combatants.find(({ id }) => id === now.id);
  if (!was) return [];
  const [from, to] = [wholeHp(was).hp, wholeHp(now).hp];
  const gained = now.conditions.filter(({ id }) => !was.conditions.some((each) => each.id === id));
  const changes = [
    from !== null && from !== to && `HP ${from} → ${to}`,
    now.state !== was.state && rules.term(now.state),
    ...gained.map(({ id }) => rules.thing(id)),
  ].filter(Boolean);
  return changes.length > 0
    ? [t("{name}: {changes}.", { name: now.name, changes: changes.join(t(", ")) })]
    : [];
}
