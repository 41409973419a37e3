/** What the pages of a table have in common: their game, this phone's seat, and the API's refusals. */

import { asUser } from "/static/js/account.js";
import { one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { toast } from "/static/js/notices.js";
import { say } from "/static/js/sentences.js";

export const GAME = location.pathname.split("/")[2];
export const HOME = `/play/${GAME}`;

/** The token of this phone's seat. It keeps one for each game. */
export function keptToken(game = GAME) {
  return localStorage.getItem(`${game}.seat`);
}

/** @param {string | null} token */
export function keepToken(token, game = GAME) {
  if (token) localStorage.setItem(`${game}.seat`, token);
  else localStorage.removeItem(`${game}.seat`);
}

/** The id of the player whose seat this phone has. */
export function keptPlayer() {
  return keptToken()?.split("_")[1];
}

/**
 * Notes that this seat's token came with the host's controls.
 * @param {string} token
 */
export function keepControls(token) {
  localStorage.setItem(`${GAME}.controls`, token);
}

/** @param {string | undefined} code */
export function seatHasControls(code) {
  const token = keptToken();
  return Boolean(token?.startsWith(`${code}_`)) && token === localStorage.getItem(`${GAME}.controls`);
}

/**
 * A call that only a table's host can make: with this phone's seat if that has the controls, or else with its account.
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown}} [options]
 */
export function asHost(method, path, options) {
  const code = /\/tables\/(\w+)/.exec(path)?.[1];
  return seatHasControls(code) ? request(method, path, { ...options, token: keptToken() }) : asUser(method, path, options);
}

/**
 * A token begins with its table's code. One of a game that has no table begins with the game's id.
 * @param {string} token
 */
export function isOfATable(token) {
  return /^[A-Z]+_/.test(token);
}

/** @param {{url: string}} link A seat's or a screen's, as the API gives it. */
export function gameOf(link) {
  return new URL(link.url).pathname.split("/").at(-2);
}

/**
 * @param {unknown} error
 * @param {number} status
 */
export function isRefused(error, status) {
  return error instanceof Refused && error.status === status;
}

/**
 * Shows the sentence that an element has for a refusal's code, and returns the code. Any other error is thrown on.
 * @param {Element} within
 * @param {unknown} error
 * @returns {string}
 */
export function explain(within, error) {
  if (!(error instanceof Refused && within.querySelector(`[data-say="${error.body?.code}"]`))) throw error;
  say(within, { [error.body.code]: true });
  return error.body.code;
}

export function sayTooLate() {
  toast(String(one("[data-moved-on]").dataset.movedOn));
}

/** @param {unknown} error Thrown on, unless it is about a prompt or a step that is past. */
export function unlessTooLate(error) {
  if (!(error instanceof Refused && ["old-prompt", "old-step", "game-over"].includes(error.body?.code))) throw error;
  sayTooLate();
}
