/**
 * This browser's account, which serves every game. A visitor becomes a guest when one is first needed. From then on the
 * token is only renewed, unless its owner signs in, signs out or starts afresh.
 */

import { all, on, one } from "./dom.js";
import { Refused, request } from "./http.js";
import { say } from "./sentences.js";
import { unlessBusy } from "./taps.js";

// The names that release 0.1.0 gave them, so that its browsers keep their accounts.
const KEY = "werewolves.token";
const MINESWEEPER_GUEST = "minesweeper.guest";

const PASSWORD = /^[^\0]{5,50}$/u;

/** @typedef {{body?: unknown, signal?: AbortSignal, key?: string}} Options */

/** @type {Promise<string> | undefined} */
let becomingGuest;
/** @type {(() => unknown)[]} */
const listeners = [];

/** The token of the account, if there is one yet. */
export function storedToken() {
  return localStorage.getItem(KEY) ?? localStorage.getItem(MINESWEEPER_GUEST);
}

/**
 * `request` as this browser's user, for the API and for the fragments of pages. If the token has ended, it says so and
 * waits: it goes on once the user has signed in or started afresh, and rejects if they do neither.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function asUser(method, path, options) {
  const token = storedToken() ?? (await becomeGuest());
  try {
    return await requestWith(token, method, path, options);
  } catch (error) {
    // Werewolves also answers 401 about somebody else's game, and 400 to a damaged token.
    const isSuspect = error instanceof Refused && (error.status === 401 || error.body?.type === "BAD_TOKEN");
    if (!isSuspect || (await readAccount(token))) throw error;
    if (storedToken() === token) await saySignedOut();
    if (storedToken() === token) throw error;
    return asUser(method, path, options);
  }
}

/**
 * The account, or null if the token has ended.
 * @param {string} token
 * @returns {Promise<{email?: string, hasGames: boolean} | null>}
 */
export function readAccount(token) {
  return requestWith(token, "GET", "/account").catch(unlessEnded);
}

/** @param {() => unknown} listener Called when the user signs up, in or out, or when another tab changes the token. */
export function onAccountChange(listener) {
  listeners.push(listener);
}

/**
 * @param {string} token
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 */
function requestWith(token, method, path, options) {
  /** @param {string} renewed A slow answer must not bring back an account that has been left. */
  const onRenewal = (renewed) => storedToken() === token && storeToken(renewed);
  return request(method, path, { ...options, token, onRenewal });
}

/** @param {unknown} error */
function unlessEnded(error) {
  if (error instanceof Refused && error.status === 401) return null;
  throw error;
}

/** @param {string | null} token */
function storeToken(token) {
  if (token) localStorage.setItem(KEY, token);
  else localStorage.removeItem(KEY);
  localStorage.removeItem(MINESWEEPER_GUEST);
}

function becomeGuest() {
  becomingGuest ??= request("POST", "/guests")
    .then((guest) => {
      const token = storedToken() ?? guest.token; // another tab may have been quicker
      storeToken(token);
      return token;
    })
    .finally(() => (becomingGuest = undefined));
  return becomingGuest;
}

/**
 * A dialog of account-dialogs.html. They join the page when one is first needed.
 * @param {string} id
 */
function openDialog(id) {
  document.body.append(one("#account-dialogs", HTMLTemplateElement).content);
  const dialog = one(`#${id}`, HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  return dialog;
}

function saySignedOut() {
  return new Promise((resolve) => openDialog("signed-out").addEventListener("close", resolve, { once: true }));
}

/** @param {string} [settled] The dialogs that have no more to ask. */
function announceChange(settled = ".account-dialog") {
  for (const dialog of all(settled, HTMLDialogElement)) dialog.close();
  for (const listener of listeners) listener();
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  const fields = new FormData(form);
  const body = { email: String(fields.get("email")).trim(), password: String(fields.get("password")) };
  if (!PASSWORD.test(body.password)) return say(form, { password: true });
  say(form, {});
  try {
    if (form.dataset.accountForm === "sign-up") await asUser("POST", "/account/sign-up", { body });
    else storeToken((await request("POST", "/account/sign-in", { body })).token);
  } catch (error) {
    if (!(error instanceof Refused && form.querySelector(`[data-say="${error.body?.code}"]`))) throw error;
    if (error.body.code === "not-a-guest") announceChange("#signed-out"); // another tab has signed up
    return say(form, { [error.body.code]: true });
  }
  form.reset();
  announceChange();
}

on("submit", "[data-account-form]", async (form, event) => {
  event.preventDefault();
  await unlessBusy(form, () => submit(/** @type {HTMLFormElement} */ (form)));
});

on("click", "[data-sign-up]", () => openDialog("sign-up"));

on("click", "[data-sign-in]", (button) => {
  one(".left-behind", HTMLElement, openDialog("sign-in")).hidden = !button.closest("[data-guest-has-games]");
});

on("click", "[data-sign-out]", (button) =>
  unlessBusy(button, async () => {
    await request("POST", "/account/sign-out", { token: storedToken() }).catch(unlessEnded);
    storeToken(null);
    announceChange();
  }),
);

on("click", "[data-start-afresh]", () => {
  storeToken(null);
  announceChange();
});

addEventListener("storage", ({ key }) => key === KEY && announceChange("#signed-out"));
