// Where the token is kept: in this browser alone, since every player can read the room's metadata.

import { t } from "../../web/words/language.js";

// The key includes the host and the room, so another site that frames the extension cannot use the token.
const KEY = `ransen-owlbear:${new URLSearchParams(location.search).get("obrref")}`;

/** @returns {string | null} */
export function keptToken() {
  return withStorage((storage) => storage.getItem(KEY)) ?? null;
}

/** @param {string | null} token */
export function keepToken(token) {
  withStorage((storage) => (token === null ? storage.removeItem(KEY) : storage.setItem(KEY, token)));
}

/** @param {string} text A token, or an invitation link that has one in its fragment. */
export function tokenIn(text) {
  const typed = text.normalize("NFKC").trim();
  const token = new URLSearchParams(typed.split("#")[1]).get("token") ?? typed;
  if (!/^[\w-]+$/.test(token))
    throw new Error(t("That is neither an invitation link nor a token. Ask the GM for yours."));
  return token;
}

/**
 * A browser that blocks a frame's storage throws, and the token then lasts until the page is closed.
 * @template T @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
