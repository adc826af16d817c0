// What this browser remembers. Where storage is full or barred, it lasts until the page is closed.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback, store = () => localStorage) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(store().getItem(`ransen:${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value, store = () => localStorage) {
  try {
    store().setItem(`ransen:${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
