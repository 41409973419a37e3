/** What a tab keeps of a game through a reload. */

const KEY = `werewolves.console ${location.pathname}`;

/** @returns {Record<string, any>} */
const stored = () => JSON.parse(sessionStorage.getItem(KEY) ?? "{}");

/** @param {string} name */
export function recall(name) {
  return stored()[name];
}

/**
 * @param {string} name
 * @param {unknown} value Undefined forgets it.
 */
export function keep(name, value) {
  sessionStorage.setItem(KEY, JSON.stringify({ ...stored(), [name]: value }));
}

export function forgetAll() {
  sessionStorage.removeItem(KEY);
}
