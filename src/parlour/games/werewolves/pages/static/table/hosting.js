/** The tables that this browser hosts, and its own seat at one. */

import { keptToken } from "../seat/token.js";

const KEY = "werewolves.hosting";
const MOST_KEPT = 20;

/**
 * @typedef {object} Table As the API shows it to its host.
 * @property {string} code
 * @property {string} status
 * @property {{token: string}} screen
 * @property {{_id: string, name: string}[]} players
 * @property {string} [gameId]
 */

/** @returns {{code: string, gameId?: string}[]} */
const hosted = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");

/** @param {Table} table */
export function rememberTable({ code, gameId }) {
  const others = hosted().filter((table) => table.code !== code);
  localStorage.setItem(KEY, JSON.stringify([{ code, gameId }, ...others].slice(0, MOST_KEPT)));
}

/**
 * The code of a seat's table, if this browser hosts it. A token begins with a table's code or a game's id.
 * @param {string} token
 */
export function hostedCode(token) {
  const [where] = token.split("_");
  return hosted().find(({ code, gameId }) => where === code || where === gameId)?.code;
}

/**
 * The id of the player whose seat this browser holds.
 * @param {Table} table
 */
export function ownPlayer({ players }) {
  const [, who] = keptToken()?.split("_") ?? [];
  return players.find(({ _id }) => _id === who)?._id;
}
