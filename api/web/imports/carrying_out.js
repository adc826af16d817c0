// Carries out the import dialog's plan. After a failure it can be run again, and does nothing twice.

import { go } from "../address.js";
import { uploadPicture } from "../board/pictures.js";
import { sendSheet } from "../gm/combatant.js";
import { copiesOf, joinAll, replaceMap, Unfit, whoIsUnfit } from "../gm/newcomers.js";
import { updateOpenFights } from "../lobby/content.js";
import { propose } from "../sheets/characters.js";
import { readLibrary, saveToLibrary } from "../sheets/library.js";
import { uploadPortrait } from "../sheets/portraits.js";
import { notify } from "../ui/notices.js";
import { t } from "../words/language.js";
import { combatantKey, MAP } from "./plan.js";

/** @import { Scene, Session } from "../types.js" */
/** @import { Pick } from "../gm/newcomers.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Reader } from "./reading.js" */

/**
 * @typedef {object} Job
 * @property {Session} session
 * @property {Reader} reader
 * @property {string} ruleset
 * @property {Plan} plan
 * @property {Map<string, number>} joined How many copies of each library entry have joined so far.
 * @property {() => Promise<void>} sendNumbers Gives the abilities the numbers that were typed.
 * @property {Set<File>} done The logs and maps that are in already.
 */

/** @param {Plan} plan @param {string} use */
function pictureFor({ uses }, use) {
  return [...uses].find(([, each]) => each === use)?.[0];
}

/** @param {Job} job */
export async function sendToGm({ session, reader, ruleset, plan }) {
  for (const { key, reading, sheet } of plan.newcomers) {
    await reader.save(reading, ruleset);
    const portrait = pictureFor(plan, key);
    if (portrait) await propose(session, ruleset, sheet, portrait);
  }
  notify(t("Sent to the GM."));
}

/** Keeps the entries in the content and the sheets in the library, and imports any logs. @param {Job} job */
export async function keep({ session, reader, ruleset, plan, done, sendNumbers }) {
  const entries = plan.readings.filter(({ kind }) => kind === "content" || kind === "loaded");
  for (const reading of entries) if (reading.kind === "content") await reader.save(reading, ruleset);
  if (entries.length > 0) await updateOpenFights(session, ruleset);
  for (const { file, kind } of plan.readings) {
    if (kind !== "log" || done.has(file)) continue;
    notify(t("Checking the log…"));
    const { id } = await session.table.importFight(file);
    done.add(file);
    if (plan.readings.length === 1) go({ fight: id });
  }
  /** @type {Pick[]} */
  const picks = [];
  // The pieces of a room go first, so that each gets its own cell.
  const inRoom = (/** @type {{reading: unknown}} */ { reading }) => Number(reading === plan.mapReading);
  for (const newcomer of plan.newcomers.toSorted((a, b) => inRoom(b) - inRoom(a))) {
    const { key, reading, place, count, near, hidden } = newcomer;
    const entry = (await reader.save(reading, ruleset))[place];
    const portrait = pictureFor(plan, key);
    if (portrait) await addPortrait(session, ruleset, entry, portrait);
    if (count > 0) picks.push({ entry, count, near, hidden });
  }
  await sendNumbers();
  return picks;
}

/** @param {Session} session @param {string} ruleset @param {string} entry @param {File} file */
async function addPortrait(session, ruleset, entry, file) {
  const sheet = (await readLibrary(session, ruleset)).find(({ id }) => id === entry)?.sheet;
  if (!sheet) return;
  const portrait = await uploadPortrait(session, file);
  await saveToLibrary(session, ruleset, { ...sheet, portrait }, entry).catch((error) =>
    Promise.reject(new Unfit(entry, sheet.name || sheet.id, error)),
  );
}

/** @param {Job} job */
async function mapWithPicture({ session, plan }) {
  const file = pictureFor(plan, MAP);
  return file ? { ...plan.map, picture: await uploadPicture(session, file) } : plan.map;
}

/** @param {Job} job */
export async function setUpFight(job) {
  const { session, ruleset, plan } = job;
  const picks = await keep(job);
  const map = await mapWithPicture(job);
  const combatants = await copiesOf(session, picks, { map });
  try {
    go({ fight: (await session.table.createFight({ name: plan.name, ruleset, map, combatants })).id });
  } catch (error) {
    throw (await whoIsUnfit(session, ruleset, picks, error)) ?? error;
  }
}

/** @param {Job} job @param {Scene} scene */
export async function addToFight(job, scene) {
  const { session, plan, done, joined } = job;
  const picks = await keep(job);
  const mapFile = plan.mapReading?.file ?? pictureFor(plan, MAP);
  if (mapFile && !done.has(mapFile)) {
    const now = await scene.fight.view();
    const map = await mapWithPicture({
      ...job,
      plan: { ...plan, map: plan.mapReading ? plan.map : now.map },
    });
    await replaceMap(scene, now, map);
    done.add(mapFile);
  }
  for (const combatant of scene.head.combatants) {
    const file = pictureFor(plan, combatantKey(combatant));
    if (!file || done.has(file)) continue;
    await sendSheet(scene, combatant.id, { portrait: await uploadPortrait(session, file) });
    done.add(file);
  }
  await joinAll(scene, picks, joined);
}
