/** The daily board. It needs no template. */

import { Refused, request } from "/static/js/http.js";

const ACCOUNT = "werewolves.token";
const GUEST = "minesweeper.guest";
const LAST_PLAYER = "minesweeper.daily";

/**
 * Starts today's game, or finds the first attempt if it still goes on. Its clock is running when this resolves.
 * @returns {Promise<any>} The game.
 */
export async function startDaily() {
  // Today's player comes first, or signing in or out would give a second first attempt.
  const known = [playerOfToday(), localStorage.getItem(ACCOUNT), localStorage.getItem(GUEST)];
  for (const token of new Set(known.filter((token) => token !== null))) {
    try {
      return await playAs(token);
    } catch (error) {
      // A token that has expired, or is from a data folder that is gone, gives way to the next.
      if (!(error instanceof Refused && error.status === 401)) throw error;
    }
  }
  const { token } = await request("POST", "/minesweepers/guests");
  localStorage.setItem(GUEST, token);
  return playAs(token);
}

/** @param {string} token */
async function playAs(token) {
  const game = await request("POST", "/minesweepers/daily", { token });
  localStorage.setItem(LAST_PLAYER, JSON.stringify({ day: game.day, token }));
  return game;
}

/** @returns {string | null} */
function playerOfToday() {
  const last = JSON.parse(localStorage.getItem(LAST_PLAYER) ?? "null");
  return last?.day >= new Date().toISOString().slice(0, 10) ? last.token : null;
}
