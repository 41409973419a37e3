/** Whether the phone is in the players' hands. It is from the first card shown until the game master claims it. */

/** @param {string} game */
const keyOf = (game) => `werewolves.passing-round ${game}`;

/** @param {string} game The address of its console, here and below. */
export function handOver(game) {
  sessionStorage.setItem(keyOf(game), "true");
}

/** @param {string} game */
export function takeBack(game) {
  sessionStorage.removeItem(keyOf(game));
}

/** @param {string} game */
export function isPassingRound(game) {
  return sessionStorage.getItem(keyOf(game)) !== null;
}
