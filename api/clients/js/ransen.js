// The entry point: a server and a token.

import { Fight } from "./fight.js";
import { Table } from "./table.js";
import { Transport } from "./transport.js";

/** @import { Me } from "./types.js" */

export class Ransen {
  /**
   * A request that is safe to repeat is tried again for `retryForMs`, each try within `timeoutMs`.
   * @param {import("./transport.js").Connection} options
   */
  constructor(options) {
    /** For any route that has no method here. */
    this.transport = new Transport(options);
  }

  /** @returns {Promise<Me>} */
  me() {
    return this.transport.json("GET", "/v1/me");
  }

  /** Needs the admin token. @param {string} name @returns {Promise<{id: string, gm_token: string}>} */
  createTable(name) {
    return this.transport.json("POST", "/v1/tables", { json: { name } });
  }

  /** @param {string} id */
  table(id) {
    return new Table(this.transport, id);
  }

  /** @param {string} id */
  fight(id) {
    return new Fight(this.transport, id);
  }
}
