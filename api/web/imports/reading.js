// Finds out what each file holds. The server reads sheets and maps, and asks for what they lack.

/** @import { GridMap, Session, Sheet, Words } from "../types.js" */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {Words} text
 * @property {"number" | "text" | "choice"} kind
 * @property {boolean} required
 * @property {{value: string, text: Words}[]} choices
 * @property {string | null} suggestion
 * @property {string | null} answer
 * @property {Words | null} problem
 * @property {string | null} ability The ability whose number it asks for.
 */
/**
 * @typedef {object} Ability
 * @property {string | null} id
 * @property {string} name
 * @property {"table" | "template" | "waiting" | "understood" | "reminder"} match
 * @property {string[]} parts
 * @property {string} text
 * @property {Words[]} understood
 * @property {string[]} unread
 * @property {string | null} key
 */
/** @typedef {{section: string, name: string, kind: "added" | "changed" | "kept" | "same", fields: string[]}} Change */
/**
 * @typedef {object} Report
 * @property {string} format
 * @property {string | null} ruleset
 * @property {boolean} ready
 * @property {Ability[]} abilities
 * @property {Change[]} changes
 * @property {Question[]} questions
 * @property {{kind: "left_out" | "assumed", subject: string, text: Words}[]} notes
 * @property {Sheet[]} sheets
 * @property {GridMap | null} map
 * @property {string[]} saved
 */
/** @typedef {Record<string, string>} Answers */
/** @typedef {"picture" | "log" | "other" | "content" | "loaded"} Kind `content` is a file of spells or a pack, until it is `loaded`. */
/** @typedef {{file: File, kind: Kind, report?: Report, answers?: Answers, error?: unknown}} Reading */

// An answer can raise another question, which may have a suggestion of its own.
const MAX_PASSES = 4;
export const FROM_POWER_TABLE = "table";

/** The server tells sheets and maps apart by their contents. @param {File} file @returns {Kind} */
export function kindOf({ name, type }) {
  if (type.startsWith("image/") || /\.(png|jpe?g|webp|gif)$/i.test(name)) return "picture";
  return /\.(jsonl|ndjson)$/i.test(name) ? "log" : "other";
}

/** @param {Question} question */
export function asksForPowerRow({ choices }) {
  return choices.some(({ value }) => value === FROM_POWER_TABLE);
}

/**
 * What has been typed, once one file has these answers. A power row goes to every file that asks for it.
 * @param {Map<File, Answers>} typed @param {Reading[]} readings @param {File} file @param {Answers} answers
 */
export function withAnswers(typed, readings, file, answers) {
  const all = new Map(typed).set(file, answers);
  for (const { file: other, report } of readings) {
    const shared = report?.questions.filter((it) => asksForPowerRow(it) && it.id in answers) ?? [];
    for (const { id } of shared) all.set(other, { ...all.get(other), [id]: answers[id] });
  }
  return all;
}

/** @param {Report} report */
function isContent({ format, sheets, changes }) {
  return format === "pack" || (sheets.length === 0 && changes.length > 0);
}

/** Reads files for one dialog, and sends a file again only when its answers have changed. */
export class Reader {
  /** @type {Map<File, Map<string, Promise<any>>>} */
  #done = new Map();
  /** @type {Set<File>} */
  #loaded = new Set();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /**
   * A power table is loaded at once, since it answers the sheets' questions about power rows.
   * @param {File[]} files @param {string} ruleset @param {Map<File, Answers>} typed @returns {Promise<Reading[]>}
   */
  async readAll(files, ruleset, typed) {
    const spreadsheets = files.filter(({ name }) => /\.[ct]sv$/i.test(name));
    const readings = new Map();
    const loaded = this.#loaded.size;
    for (const file of new Set([...spreadsheets, ...files])) {
      const reading = this.#readOne(file, ruleset, typed.get(file) ?? {});
      readings.set(file, await reading.catch((error) => ({ file, kind: kindOf(file), error })));
    }
    return loaded < this.#loaded.size
      ? this.readAll(files, ruleset, typed)
      : files.map((it) => readings.get(it));
  }

  /**
   * The ruleset that the first JSON file is made for, if it fits only one. Asking first saves reading every
   * file for the wrong one.
   * @param {File[]} files
   */
  async rulesetNamedBy(files) {
    const file = files.find(({ name }) => /\.json$/i.test(name));
    // A file that cannot be read says why when it is read in earnest.
    const ask = (/** @type {File} */ json) => this.#send(json, undefined, {}, false).catch(() => undefined);
    const report = file && (await this.#once(file, ["ruleset"], () => ask(file)));
    return report?.ruleset ?? undefined;
  }

  /** @param {File} file @param {string} ruleset @param {Answers} typed @returns {Promise<Reading>} */
  async #readOne(file, ruleset, typed) {
    if (this.#loaded.has(file)) return { file, kind: "loaded" };
    if (kindOf(file) !== "other") return { file, kind: kindOf(file) };
    const found = await this.#once(file, [ruleset, typed, this.#loaded.size], () =>
      this.#read(file, ruleset, typed),
    );
    /** @type {Reading} */
    const reading = { file, kind: isContent(found.report) ? "content" : "other", ...found };
    const { format, changes } = found.report;
    if (format === "spreadsheet" && changes[0]?.section === "power_table") await this.load(reading, ruleset);
    return reading;
  }

  /** Puts a file's entries on the table, where the other files then find them. @param {Reading} reading @param {string} ruleset */
  async load(reading, ruleset) {
    await this.save(reading, ruleset);
    this.#loaded.add(reading.file);
  }

  /**
   * Keeps a file's sheets: the GM's in the library, and a player's as proposals.
   * @param {Reading} reading @param {string} ruleset @returns {Promise<string[]>} Their ids.
   */
  async save({ file, answers = {} }, ruleset) {
    return (
      await this.#once(file, ["save", ruleset, answers], () => this.#send(file, ruleset, answers, true))
    ).saved;
  }

  /** Suggestions are taken as answers, and shown filled in. @param {File} file @param {string} ruleset @param {Answers} typed */
  async #read(file, ruleset, typed) {
    let answers = typed;
    for (let pass = 1; ; pass++) {
      const report = await this.#send(file, ruleset, answers, false);
      const open = report.questions.filter(
        ({ id, required, answer }) => required && answer === null && !(id in answers),
      );
      const suggested = open
        .map((question) => [question.id, this.#suggestionFor(question)])
        .filter(([, text]) => text);
      if (suggested.length === 0 || pass === MAX_PASSES) return { report, answers };
      answers = { ...answers, ...Object.fromEntries(suggested) };
    }
  }

  /** The power table is the GM's, so a player is not asked for its rows. @param {Question} question */
  #suggestionFor(question) {
    return !this.session.isGm && asksForPowerRow(question) ? FROM_POWER_TABLE : question.suggestion;
  }

  /** @param {File} file @param {string | undefined} ruleset @param {Answers} answers @param {boolean} save @returns {Promise<Report>} */
  #send(file, ruleset, answers, save) {
    const { ransen, table } = this.session;
    const query = { ruleset, save, answers: JSON.stringify(answers) };
    return ransen.transport.json("POST", `${table.path}/files`, { file, query, repeatable: true });
  }

  /** A failure is not remembered. @template T @param {File} file @param {unknown[]} inputs @param {() => Promise<T>} work @returns {Promise<T>} */
  #once(file, inputs, work) {
    const done = this.#done.get(file) ?? new Map();
    const key = JSON.stringify(inputs);
    this.#done.set(file, done);
    if (!done.has(key)) {
      done.set(key, work());
      done.get(key).catch(() => done.delete(key));
    }
    return done.get(key);
  }
}
