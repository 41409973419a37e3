/** A player's phone, but for how its game is played. */

import { on, one } from "/static/js/dom.js";
import { randomKey, request } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { say } from "/static/js/sentences.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { HOME, explain, isRefused, keepControls, keepToken, keptToken } from "./api.js";
import { isHostOf, showHostControls } from "./host-controls.js";
import { showTalk, watchTalk } from "./talk.js";

export const token = location.hash.slice(1) || keptToken() || "";
const NONCE = `claim ${token}`;
const root = one("#seat");
let isLeaving = false;
let isOnlyTalk = false;

/** @param {string} id */
function turnAway(id) {
  root.remove();
  one(id).hidden = false;
  one(`${id} h1`).focus();
}

/** @param {unknown} error */
export function leaveIfUnseated(error) {
  if (!isRefused(error, 401)) throw error;
  history.replaceState(null, "", location.pathname);
  if (isLeaving) return;
  turnAway("#seat-gone");
  const [code] = token.split("_");
  if (token === keptToken()) keepControls("");
  isHostOf(code).then((isHost) => Object.assign(one("#own-table"), { hidden: !isHost, href: `${HOME}/tables/${code}` }));
}

/** A handover's link works once: it is exchanged for a token that no other phone has, before anything is shown. */
async function claim() {
  isLeaving = true;
  const nonce = sessionStorage.getItem(NONCE) ?? randomKey().padEnd(16, "-");
  sessionStorage.setItem(NONCE, nonce);
  try {
    const link = await request("POST", "/seat/claim", { token, body: { nonce } });
    if ((await request("GET", "/seat", { token: link.token })).hasControls) keepControls(link.token);
    location.replace(`#${link.token}`);
  } catch (error) {
    isLeaving = false;
    throw error;
  }
  await new Promise(() => {}); // until the page has loaded again
}

/** @param {{type: string}[]} [events] */
async function load(events) {
  isOnlyTalk = Boolean(events?.length && events.every(({ type }) => type === "talk"));
  try {
    return await request("GET", `${HOME}/seat/view${isOnlyTalk ? "?only=talk" : ""}`, { token });
  } catch (error) {
    if (!(isRefused(error, 401) && sessionStorage.getItem(NONCE))) throw error;
    await claim(); // its answer was lost, and the page has been reloaded since
  }
}

async function watchUntilSeated() {
  keepToken(token);
  location.replace(`${HOME}/screen?late#${token}`);
  await new Promise(() => {});
}

/**
 * Keeps the seat up to date, and returns a function that does so at once.
 * @param {() => unknown} onShown
 * @param {string} [path] Its stream's.
 */
export function takeSeat(onShown, path = "/seat/events") {
  if (!token) {
    turnAway("#no-seat");
    return async () => {};
  }
  /** @type {Promise<boolean> | undefined} */
  let isHost;
  const host = one("#host");

  async function show() {
    if (!root.isConnected) return;
    const detour = root.querySelector("[data-detour]")?.getAttribute("data-detour");
    if (detour) await (detour === "claim" ? claim() : watchUntilSeated());
    const { code } = one("[data-code]").dataset;
    if (!isHost) {
      // Only once the seat has been shown, so that a wrong link can't cost this phone the seat that it has.
      keepToken(token);
      history.replaceState(null, "", location.pathname);
      isHost = isHostOf(code);
    }
    showTalk();
    if (isOnlyTalk) return;
    onShown();
    if (code && (await isHost)) await showHostControls(host, code);
  }
  watchTalk(token);
  return live(root, load, { stream: { path, token }, onShown: show, onError: leaveIfUnseated });
}

on("submit", "#rename", (form, event) => {
  event.preventDefault();
  return unlessBusy(form, async () => {
    try {
      await request("PATCH", "/seat", { token, body: { name: one("input", HTMLInputElement, form).value } });
    } catch (error) {
      return void explain(form, error);
    }
    say(form, {});
    form.closest("dialog")?.close();
  });
});

on("click", "[data-leave]", (button) =>
  unlessBusy(button, async () => {
    isLeaving = true;
    try {
      await request("DELETE", "/seat", { token });
      keepToken(null);
      await leaveFor(HOME);
    } finally {
      isLeaving = false;
    }
  }),
);

addEventListener("hashchange", () => location.reload());
