/** This browser's account. A visitor gets one of their own without being asked. */

import { Refused, request } from "/static/js/http.js";

const KEY = "werewolves.token";

/** @type {Promise<string> | undefined} */
let becomingGuest;

/** The token of the account, if there is one yet. */
export function storedToken() {
  return localStorage.getItem(KEY);
}

/** @param {string | null} token */
export function storeToken(token) {
  becomingGuest = undefined;
  if (token) localStorage.setItem(KEY, token);
  else localStorage.removeItem(KEY);
}

/**
 * `request` as this browser's user, for the API and for the fragments of pages.
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, signal?: AbortSignal, key?: string}} [options]
 */
export async function asUser(method, path, options) {
  try {
    return await request(method, path, { ...options, token: storedToken() ?? (await becomeGuest()) });
  } catch (error) {
    // A token that has expired, or is from a data folder that is gone.
    const isStale = error instanceof Refused && ["UNAUTHORIZED", "BAD_TOKEN"].includes(error.body?.type);
    if (!isStale) throw error;
    return request(method, path, { ...options, token: await becomeGuest() });
  }
}

function becomeGuest() {
  becomingGuest ??= request("POST", "/werewolves/guests").then(({ token }) => {
    localStorage.setItem(KEY, token);
    return token;
  });
  return becomingGuest;
}
