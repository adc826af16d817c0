// One fight on the scene: its feed moves the tokens, and drags become its commands. No rule is here.

import { plainOffers } from "../../web/acting/offers.js";
import { NO_REMINDERS, remindersAfter } from "../../web/fight/reminders.js";
import { language, t } from "../../web/words/language.js";
import { namesKey, vocabulary } from "../../web/words/vocabulary.js";
import { isAside, sendPastAsides } from "../js/asides.js";
import { questionOf } from "./actions.js";
import { retrying } from "./host.js";
import { Overlay } from "./overlay.js";
import { drags, placeTokens } from "./tokens.js";
import { OBR } from "./vendor/libraries.js";

/** @import { Fight } from "../js/index.js" */
/** @import { Cell, Combatant, Command, Commit, FeedState, Initiative, LogEntry } from "../js/types.js" */
/** @import { Me, Offer, RollRequest, View } from "../js/types.js" */
/** @import { Session } from "./session.js" */
/** @import { Item } from "./vendor/libraries.js" */

/** @typedef {{combatant: string, command: (cell: Cell) => Command}} Armed What the next drag is to mean. */

// Time for whoever dragged a token to have the move accepted, before anyone else puts it back.
const GRACE_MS = 2000;
const LOG_ENTRIES = 4;

export class Play {
  /** @type {View | null} */ view = null;
  /** @type {FeedState} */ state = "connecting";
  /** @type {Item[]} */ items = [];
  /** @type {Initiative["order"]} */ order = [];
  /** @type {LogEntry[]} */ log = [];
  words = vocabulary(new Map(), new Map());
  /** @type {string | undefined} */ actor;
  /** @type {Offer[]} */ offers = [];
  /** @type {Armed | null} */ armed = null;
  /** @type {{roll: RollRequest, give: (faces: number[] | null) => void} | null} */ dice = null;
  #stopped = new AbortController();
  #overlay = new Overlay();
  #mirrored = Promise.resolve();
  #grace = 0;
  #sending = 0;
  #namesKey = "";

  /** @param {Session} session @param {Fight} fight @param {Me} me */
  constructor(session, fight, me) {
    this.session = session;
    this.fight = fight;
    this.me = me;
    session.attempt(() => this.#follow());
  }

  stop() {
    this.#stopped.abort();
    clearTimeout(this.#grace);
    this.view = null;
    if (this.session.sceneIsOpen) this.mirror();
  }

  /** @param {Combatant} combatant */
  commands(combatant) {
    return this.me.role === "gm" || combatant.seat === this.me.seat;
  }

  /** Those of this user's combatants that play waits for. */
  get actors() {
    const { prompt, turn, combatants = [] } = this.view ?? {};
    const awaited = prompt ? [prompt.combatant] : (turn?.actors ?? []);
    return combatants.filter((each) => awaited.includes(each.id) && this.commands(each));
  }

  /** @param {Command} command */
  async send(command) {
    this.session.problem = "";
    this.armed = null;
    this.#sending++;
    const dice = (/** @type {RollRequest} */ roll) => this.#askFaces(roll);
    await this.session.attempt(() => sendPastAsides(this.fight, command, { dice }));
    this.#sending--;
    await this.mirror(); // Owlbear cannot refuse a drag, so a refused one is moved back.
  }

  /** @param {Armed} armed */
  arm(armed) {
    this.armed = armed;
    this.session.show();
  }

  /** @param {string | undefined} wanted The combatant to list the actions of, if it may act. */
  async look(wanted) {
    const { view, fight, actors } = this;
    if (!view) return;
    const actor = (actors.find(({ id }) => id === wanted) ?? actors[0])?.id;
    const [{ order }, { entries }, legal, words] = await Promise.all([
      fight.initiative(),
      fight.log({ after: Math.max(view.version - LOG_ENTRIES, 0), limit: LOG_ENTRIES, lang: language() }),
      actor === undefined ? null : fight.actions(actor),
      this.#wordsFor(view),
    ]);
    if (view !== this.view) return;
    this.#namesKey = namesKey(view);
    Object.assign(this, { order, words, actor, log: entries, offers: plainOffers(legal?.actions ?? []) });
  }

  /** The scene's items have changed. @param {Item[]} items */
  notice(items) {
    const dragged = drags(this.items, items, this.session.layout);
    this.items = items;
    clearTimeout(this.#grace);
    this.#grace = setTimeout(() => this.mirror(), GRACE_MS);
    this.session.attempt(async () => {
      for (const { combatant, cell } of dragged) await this.#move(combatant, cell);
    });
  }

  /** Makes the scene show the view. One call waits for another, or each would draw its own overlay. */
  mirror() {
    this.#mirrored = this.#mirrored.then(async () => {
      // Each is attempted by itself, so that a refused drawing does not stop the tokens.
      await this.session.attempt(() => this.#overlay.draw(this.view, this.session.layout));
      await this.session.attempt(() => this.#placeTokens());
    });
    return this.#mirrored;
  }

  async #placeTokens() {
    // While a command's commit is on its way, the token is already where it will be.
    if (!this.view || this.#sending || this.view.version < (this.fight.version ?? 0)) return;
    const mine = this.view.combatants.filter((each) => this.commands(each));
    await placeTokens(mine, this.session.layout);
  }

  async #follow() {
    this.items = await OBR.scene.items.getItems();
    await this.fight.follow({
      signal: this.#stopped.signal,
      onCommit: (commit) => {
        // Removing the forms would lose the targets that are chosen in them.
        if (!isAside(commit)) this.offers = [];
        this.#remind(commit);
      },
      onView: (view) => this.#see(view),
      onState: (state) => {
        this.state = state;
        this.session.show();
      },
    });
  }

  /** @param {Commit} commit */
  #remind(commit) {
    for (const { combatant, ability, text } of remindersAfter(NO_REMINDERS, commit).shown) {
      const owner = this.view?.combatants.find(({ id }) => id === combatant);
      if (!owner || !this.commands(owner)) continue;
      retrying(() =>
        OBR.notification.show(`${owner.name} · ${this.words.thing(ability, owner)}: ${text}`, "INFO"),
      );
    }
  }

  /** @param {View} view */
  #see(view) {
    const isNewPrompt = view.prompt?.id !== this.view?.prompt?.id;
    this.view = view;
    const [awaited] = this.actors;
    retrying(() => OBR.action.setBadgeText(this.actors.length > 0 ? "!" : undefined));
    if (view.prompt && awaited && isNewPrompt) {
      const question = questionOf(this.words, view, view.prompt);
      retrying(() => OBR.notification.show(question, "INFO"));
    }
    this.mirror();
    this.session.attempt(() => this.look(this.actor));
  }

  /** @param {string} id @param {Cell} cell */
  async #move(id, cell) {
    const combatant = this.view?.combatants.find((each) => each.id === id);
    if (!combatant || combatant.hidden) return;
    if (this.armed?.combatant === id) await this.send(this.armed.command(cell));
    else if (this.view?.status === "setup") await this.send(placing(id, cell));
    else await this.send({ type: "Move", actor: id, to: cell });
  }

  /** @param {RollRequest} roll @returns {Promise<number[]>} */
  #askFaces(roll) {
    return new Promise((resolve, reject) => {
      const give = (/** @type {number[] | null} */ faces) => {
        this.dice = null;
        this.session.show();
        if (faces) resolve(faces);
        else reject(new Error(t("The command was not sent.")));
      };
      this.dice = { roll, give };
      this.session.show();
    });
  }

  /** The glossary is fetched once, and the names whenever the view refers to something new. @param {View} view */
  async #wordsFor(view) {
    if (namesKey(view) === this.#namesKey) return this.words;
    const [path, lang] = [`/v1/rulesets/${view.ruleset}/glossary`, language()];
    const glossary = () => this.fight.transport.json("GET", path, { query: { lang } });
    const terms = this.#namesKey ? this.words.terms : new Map(Object.entries((await glossary()).terms));
    const moment = { at: view.version, lang };
    return vocabulary(
      terms,
      ...(await Promise.all([this.fight.names(moment), this.fight.descriptions(moment)])),
    );
  }
}

/** The GM's ruling that puts a combatant anywhere. @param {string} combatant @param {Cell} position */
export function placing(combatant, position) {
  return { type: "SetPosition", combatant, position, reason: t("Placed in Owlbear Rodeo") };
}
