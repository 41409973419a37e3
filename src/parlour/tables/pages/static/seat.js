/** A player's phone, but for how its game is played. */

import { on, one } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { say } from "/static/js/sentences.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { HOME, explain, isRefused, keepToken, keptToken } from "./api.js";
import { isHostOf, showHostControls } from "./host-controls.js";
import { showTalk, watchTalk } from "./talk.js";

export const token = location.hash.slice(1) || keptToken() || "";
const root = one("#seat");
let isLeaving = false;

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
  if (!isLeaving) turnAway("#seat-gone");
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
    const { code } = one("[data-code]").dataset;
    if (!isHost) {
      // Only once the seat has been shown, so that a wrong link can't cost this phone the seat that it has.
      keepToken(token);
      history.replaceState(null, "", location.pathname);
      isHost = isHostOf(code);
    }
    showTalk();
    onShown();
    if (code && (await isHost)) await showHostControls(host, code);
  }
  watchTalk(token);
  return live(root, () => request("GET", `${HOME}/seat/view`, { token }), { stream: { path, token }, onShown: show, onError: leaveIfUnseated });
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
