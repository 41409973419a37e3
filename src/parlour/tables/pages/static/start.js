/** A game's start page: opening a table, and listing what this account has. */

import { asUser, storedToken } from "/static/js/account.js";
import { on } from "/static/js/dom.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { GAME, HOME, isRefused } from "./api.js";

/**
 * A fragment of the account's. It is null without an account, since only looking makes none.
 * @param {string} path
 * @returns {Promise<string | null>}
 */
export async function ownListing(path) {
  try {
    return storedToken() && (await asUser("GET", HOME + path));
  } catch (error) {
    if (isRefused(error, 401)) return null; // the account's panel says so
    throw error;
  }
}

on("click", "[data-open-table]", (button) =>
  unlessBusy(button, async () => {
    const { code } = await asUser("POST", "/tables", { body: { game: GAME, language: document.documentElement.lang } });
    await leaveFor(`${HOME}/tables/${code}`);
  }),
);
