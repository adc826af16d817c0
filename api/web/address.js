// The page's place lives in the fragment, which a browser never sends to a server.

import { useEffect, useState } from "./vendor/libraries.js";

/** @import { Session } from "./types.js" */
/** @typedef {{fight?: string, at?: number | string, tab?: string, token?: string, admin?: string}} Place */

const REPLACE_AFTER_MS = 300;

/** @returns {Place} */
export function currentPlace() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Place} place */
export function fragment(place) {
  const given = Object.entries(place).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** A link for someone else. @param {Session} session @param {Place} place */
export function linkTo(session, place) {
  const base = session.publicUrl?.replace(/\/?$/, "/") ?? location.origin + location.pathname;
  return base + fragment(place);
}

/** @param {Place} place */
export function go(place) {
  location.hash = fragment(place);
}

/**
 * Shows a place in the address bar once it has settled: browsers limit how often it may change.
 * @param {Place} place
 */
export function useAddressBar(place) {
  const text = fragment(place);
  useEffect(() => {
    const from = location.hash;
    const timer = setTimeout(
      () => location.hash === from && history.replaceState(null, "", text),
      REPLACE_AFTER_MS,
    );
    return () => clearTimeout(timer);
  }, [text]);
}

/** Tokens are taken out of the address, so that copying it gives none away. */
function arrive() {
  const { token, admin, ...rest } = currentPlace();
  if (token || admin) history.replaceState(null, "", fragment(rest));
  return { token, admin, ...rest };
}

/** @returns {Place} A new object at each navigation. */
export function usePlace() {
  const [place, setPlace] = useState(arrive);
  useEffect(() => {
    const update = () => setPlace(arrive());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return place;
}
