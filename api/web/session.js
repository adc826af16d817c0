// Taking a seat. Each tab has its own, and the browser remembers those that it has held.

import { Ransen } from "../clients/js/index.js";
import { takePicturesFrom } from "./board/pictures.js";
import { recall, remember } from "./storage.js";
import { language } from "./words/language.js";

/** @import { Role, Session } from "./types.js" */
/** @typedef {{token: string, seat: string, name: string, role: Role, tableName: string}} KnownSeat */

const thisTab = () => sessionStorage;

/** @param {string} [token] */
export function connect(token) {
  return new Ransen({ url: new URL(".", location.href), token, language });
}

/** The latest first. @returns {KnownSeat[]} */
export function knownSeats() {
  return recall("seats", []);
}

/** The empty string stands for a tab that has left its seat. */
export function lastToken() {
  return recall("token", knownSeats()[0]?.token ?? "", thisTab);
}

/** @param {string} token */
export function keepForTab(token) {
  remember("token", token, thisTab);
}

/** @param {string} token */
export function forgetSeat(token) {
  remember(
    "seats",
    knownSeats().filter((seat) => seat.token !== token),
  );
}

/** @param {string} token @returns {Promise<Session>} */
export async function sit(token) {
  const ransen = connect(token);
  const me = await ransen.me();
  const table = ransen.table(me.table);
  const [{ name: tableName }, { rulesets }, { public_url: publicUrl }] = await Promise.all([
    table.info(),
    ransen.transport.json("GET", "/v1/rulesets"),
    ransen.transport.json("GET", "/v1/server"),
  ]);
  const others = knownSeats().filter((known) => known.seat !== me.seat);
  remember("seats", [{ token, seat: me.seat, name: me.name, role: me.role, tableName }, ...others]);
  const session = { ransen, token, me, isGm: me.role === "gm", table, tableName, rulesets, publicUrl };
  takePicturesFrom(session);
  return session;
}

/**
 * The token of another remembered seat that can open a fight, for a link into another of the user's tables.
 * @param {string} fightId @param {string} failedToken
 */
export async function seatWithFight(fightId, failedToken) {
  for (const { token } of knownSeats().filter((seat) => seat.token !== failedToken)) {
    const opened = await connect(token)
      .fight(fightId)
      .initiative()
      .catch(() => null);
    if (opened) return token;
  }
  return null;
}
