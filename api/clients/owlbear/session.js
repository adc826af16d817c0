// One user's extension: their seat, the open scene, and the fight that the scene names.

import { language, t } from "../../web/words/language.js";
import { Problem, Ransen } from "../js/index.js";
import { causeOf, retrying } from "./host.js";
import { keepToken, keptToken, tokenIn } from "./keeping.js";
import { Layout } from "./layout.js";
import { Play } from "./play.js";
import { OBR } from "./vendor/libraries.js";

/** @import { FightSummary, Me } from "../js/types.js" */
/** @import { Vector2 } from "./vendor/libraries.js" */

const FIGHT = "ransen/fight";
const ORIGIN = "ransen/origin";
const SERVER = new URL("../..", import.meta.url);

export class Session {
  /** @type {{ransen: Ransen, me: Me} | null} */ seat = null;
  /** @type {Play | null} */ play = null;
  /** @type {FightSummary[]} */ fights = [];
  sceneIsOpen = false;
  layout = new Layout({ x: 0, y: 0 }, 150);
  problem = "";

  /** @param {() => void} show Called after every change. */
  constructor(show) {
    this.show = show;
  }

  async start() {
    const readScene = () => this.attempt(() => this.#readScene());
    OBR.scene.onReadyChange(readScene);
    OBR.scene.onMetadataChange(readScene);
    OBR.scene.grid.onChange(readScene);
    OBR.scene.items.onChange((items) => this.play?.notice(items));
    const token = keptToken();
    await (token ? this.signIn(token) : readScene());
  }

  /** Does some work, and shows what goes wrong. @param {() => Promise<unknown>} work */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      if (error instanceof Problem && error.status === 401) this.signOut();
      this.problem = causeOf(error).message ?? JSON.stringify(error);
      retrying(() => OBR.notification.show(this.problem, "WARNING"));
    }
    this.show();
  }

  /** @param {string} invitation */
  signIn(invitation) {
    return this.attempt(async () => {
      const token = tokenIn(invitation);
      const ransen = new Ransen({ url: SERVER, token, language });
      this.seat = { ransen, me: await ransen.me() };
      this.problem = "";
      keepToken(token);
      await Promise.all([this.#readScene(), this.listFights()]);
    });
  }

  signOut() {
    keepToken(null);
    this.play?.stop();
    this.seat = this.play = null;
    this.show();
  }

  async listFights() {
    if (this.seat?.me.role !== "gm") return;
    const fights = [];
    for await (const fight of this.seat.ransen.table(this.seat.me.table).fights()) fights.push(fight);
    this.fights = fights.filter(({ status, shared }) => shared && status !== "closed").reverse();
  }

  /** @param {string} id */
  chooseFight(id) {
    return retrying(() => OBR.scene.setMetadata({ [FIGHT]: id }));
  }

  /** Puts cell [0, 0] at the corner of the selected map. */
  async align() {
    const { min } = await OBR.scene.items.getItemBounds([await selectedItem()]);
    const snapped = (/** @type {number} */ px) => Math.round(px / this.layout.cellPx) * this.layout.cellPx;
    await retrying(() => OBR.scene.setMetadata({ [ORIGIN]: { x: snapped(min.x), y: snapped(min.y) } }));
  }

  async #readScene() {
    this.sceneIsOpen = await OBR.scene.isReady();
    const metadata = this.sceneIsOpen ? await OBR.scene.getMetadata() : {};
    if (this.sceneIsOpen) {
      const origin = /** @type {Vector2 | undefined} */ (metadata[ORIGIN]) ?? { x: 0, y: 0 };
      this.layout = new Layout(origin, await OBR.scene.grid.getDpi());
    }
    const id = /** @type {string | undefined} */ (metadata[FIGHT]);
    if (this.play && this.play.fight.id === id) return this.play.mirror();
    this.play?.stop();
    this.play = id && this.seat ? new Play(this, this.seat.ransen.fight(id), this.seat.me) : null;
  }
}

export async function selectedItem() {
  const [id, another] = (await OBR.player.getSelection()) ?? [];
  if (id === undefined || another !== undefined) throw new Error(t("Select one item on the map first."));
  return id;
}
