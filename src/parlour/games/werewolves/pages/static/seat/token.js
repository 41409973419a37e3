/** The token of this phone's seat. */

const KEY = "werewolves.seat";

export function keptToken() {
  return localStorage.getItem(KEY);
}

/** @param {string} token */
export function keepToken(token) {
  localStorage.setItem(KEY, token);
}
