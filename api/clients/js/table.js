// A play group: its seats, play sessions and fights.

import { newKey } from "./transport.js";

/** @import { Transport } from "./transport.js" */
/** @import { Created, FightSummary, NewFight, PlaySession, Role } from "./types.js" */
/** @import { Seat, SeatToken, TableInfo } from "./types.js" */

export class Table {
  /** @param {Transport} transport @param {string} id */
  constructor(transport, id) {
    this.transport = transport;
    this.id = id;
    this.path = `/v1/tables/${encodeURIComponent(id)}`;
  }

  /** @returns {Promise<TableInfo>} */
  info() {
    return this.transport.json("GET", this.path);
  }

  /** @returns {Promise<Seat[]>} */
  async seats() {
    return (await this.transport.json("GET", `${this.path}/seats`)).seats;
  }

  /** @param {string} name @param {Role} role @returns {Promise<SeatToken>} */
  addSeat(name, role) {
    return this.transport.json("POST", `${this.path}/seats`, { json: { name, role } });
  }

  /** The seat's old token stops working. @param {string} seat @returns {Promise<SeatToken>} */
  reissueToken(seat) {
    return this.transport.json("POST", `${this.path}/seats/${encodeURIComponent(seat)}/token`);
  }

  /** @param {string} seat @returns {Promise<null>} */
  removeSeat(seat) {
    return this.transport.json("DELETE", `${this.path}/seats/${encodeURIComponent(seat)}`);
  }

  /** @returns {Promise<PlaySession[]>} */
  async playSessions() {
    return (await this.transport.json("GET", `${this.path}/play-sessions`)).play_sessions;
  }

  /** @param {string} [name] @returns {Promise<PlaySession>} */
  beginPlaySession(name) {
    return this.transport.json("POST", `${this.path}/play-sessions`, { json: { name } });
  }

  /** Every fight, a page at a time. @returns {AsyncGenerator<FightSummary>} */
  async *fights() {
    /** @type {string | null} */
    let after = null;
    do {
      /** @type {{fights: FightSummary[], next: string | null}} */
      const page = await this.transport.json("GET", `${this.path}/fights`, { query: { after } });
      yield* page.fights;
      after = page.next;
    } while (after !== null);
  }

  /** @param {NewFight} fight @returns {Promise<Created>} */
  createFight(fight, key = newKey()) {
    return this.transport.json("POST", `${this.path}/fights`, { json: fight, key });
  }

  /** @param {Blob} file An export. @returns {Promise<Created>} */
  importFight(file, key = newKey()) {
    return this.transport.json("POST", `${this.path}/imports`, { file, key });
  }
}
