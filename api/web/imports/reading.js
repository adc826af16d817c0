// Finds out what each file holds. The server reads sheets and maps, and asks for what they lack.

import { contentPath } from "../rules.js";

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
 */
/**
 * @typedef {object} Report
 * @property {boolean} ready
 * @property {Question[]} questions
 * @property {{kind: "left_out" | "assumed", subject: string, text: Words}[]} notes
 * @property {Sheet[]} sheets
 * @property {GridMap | null} map
 * @property {string[]} saved
 */
/** @typedef {Record<string, string>} Answers */
/** @typedef {"picture" | "table" | "log" | "other"} Kind */
/** @typedef {{file: File, kind: Kind, report?: Report, answers?: Answers, error?: unknown}} Reading */

// An answer can raise another question, which may have a suggestion of its own.
const MAX_PASSES = 4;
export const FROM_POWER_TABLE = "table";

/** The server tells sheets and maps apart by their contents. @param {File} file @returns {Kind} */
export function kindOf({ name, type }) {
  if (type.startsWith("image/") || /\.(png|jpe?g|webp|gif)$/i.test(name)) return "picture";
  if (/\.[ct]sv$/i.test(name)) return "table";
  return /\.(jsonl|ndjson)$/i.test(name) ? "log" : "other";
}

/** @param {Question} question */
export function asksForPowerRow({ choices }) {
  return choices.some(({ value }) => value === FROM_POWER_TABLE);
}

/** Reads files for one dialog, and sends a file again only when its answers have changed. */
export class Reader {
  /** @type {Map<File, Map<string, Promise<any>>>} */
  #done = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /**
   * Power tables are loaded first, since they answer the sheets' questions about power rows.
   * @param {File[]} files @param {string} ruleset @param {Map<File, Answers>} typed @returns {Promise<Reading[]>}
   */
  async readAll(files, ruleset, typed) {
    const tables = files.filter((file) => kindOf(file) === "table");
    const readings = new Map();
    for (const file of new Set([...tables, ...files])) {
      const kind = kindOf(file);
      try {
        if (kind === "table") await this.#once(file, [ruleset], () => this.#loadTable(file, ruleset));
        const answers = typed.get(file) ?? {};
        const read = () => this.#read(file, ruleset, answers);
        const found = kind === "other" ? await this.#once(file, [ruleset, answers, tables.length], read) : {};
        readings.set(file, { file, kind, ...found });
      } catch (error) {
        readings.set(file, { file, kind, error });
      }
    }
    return files.map((file) => readings.get(file));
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
      const open = report.questions.filter(({ id, required }) => required && !(id in answers));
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

  /** @param {File} file @param {string} ruleset @param {Answers} answers @param {boolean} save @returns {Promise<Report>} */
  #send(file, ruleset, answers, save) {
    const { ransen, table } = this.session;
    const query = { ruleset, save, answers: JSON.stringify(answers) };
    return ransen.transport.json("POST", `${table.path}/files`, { file, query, repeatable: true });
  }

  /** @param {File} file @param {string} ruleset */
  #loadTable(file, ruleset) {
    const [kind = "power-table"] = this.session.rulesets.find(({ id }) => id === ruleset)?.files ?? [];
    return this.session.ransen.transport.json("PATCH", `${contentPath(this.session, ruleset)}/${kind}`, {
      file,
    });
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
