/** The daily board. It needs no template. */

import { asUser, storedToken } from "/static/js/account.js";
import { Refused, request } from "/static/js/http.js";

const FIRST_ATTEMPT = "minesweeper.daily";

/**
 * Starts today's game, or finds the first attempt if it still goes on. Its clock is running when this resolves.
 * @returns {Promise<any>} The game.
 */
export async function startDaily() {
  // The browser remembers, or signing in or out would give a second first attempt.
  const tried = await triedInThisBrowser();
  if (tried && !["won", "killed"].includes(tried.status)) return tried;
  const game = await asUser("POST", `/minesweepers/daily?ranked=${!tried}`);
  if (!tried) localStorage.setItem(FIRST_ATTEMPT, JSON.stringify({ day: game.day, id: game.id }));
  return game;
}

/**
 * The first attempt at today's board, in this browser or by this account, and the account's at the one before.
 * @returns {Promise<{today?: any, earlier?: any}>}
 */
export async function readAttempts() {
  const token = storedToken();
  const attempts = token && (await request("GET", "/minesweepers/daily", { token }).catch(unlessGone));
  return { today: (await triedInThisBrowser()) ?? attempts?.today, earlier: attempts?.earlier };
}

async function triedInThisBrowser() {
  const { day, id, token } = JSON.parse(localStorage.getItem(FIRST_ATTEMPT) ?? "{}");
  if (!(day >= new Date().toISOString().slice(0, 10))) return null;
  // Release 0.1.0 kept the player's token instead of the game's id.
  return (id ? request("GET", `/minesweepers/${id}`) : request("POST", "/minesweepers/daily", { token })).catch(unlessGone);
}

/** @param {unknown} error */
function unlessGone(error) {
  if (error instanceof Refused && [401, 404].includes(error.status)) return null; // signed out, or from a data folder that is gone
  throw error;
}
