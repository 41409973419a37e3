/** The table screen, but for how it shows its game. Its token is in the address, after the #, which a browser never sends. */

import { one } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { say } from "/static/js/sentences.js";
import { HOME, explain, gameOf, isRefused } from "./api.js";

export const token = location.hash.slice(1);
/** A latecomer watches here, with the token of the seat that he will have. */
const isLate = new URLSearchParams(location.search).has("late");
const scene = one("#scene");
const ask = one("#ask", HTMLFormElement);

/**
 * @param {() => unknown} onShown
 * @param {Partial<import("/static/js/live.js").Stream>} [stream]
 */
export function showScreen(onShown, stream) {
  if (!token) return void (ask.hidden = false);
  live(document.body, () => request("GET", `${HOME}/screen/scene`, { token }), {
    stream: { path: "/screen/events", token, ...stream },
    onShown() {
      if (isLate && !document.querySelector("[data-latecomer]")) return location.replace(`${HOME}/seat#${token}`);
      scene.hidden = false;
      onShown();
    },
    onError(error) {
      if (!isRefused(error, 401)) throw error;
      [scene.hidden, ask.hidden] = [true, false];
      say(ask, { unauthorized: true });
    },
  });
}

ask.addEventListener("submit", async (event) => {
  event.preventDefault();
  const code = ask.code.value.replace(/\W/g, "");
  if (!code) return say(ask, { "unknown-table": true });
  try {
    const link = await request("GET", `/tables/${code}/screen`);
    location.assign(`/play/${gameOf(link)}/screen#${link.token}`);
  } catch (error) {
    explain(ask, error);
  }
});
addEventListener("hashchange", () => location.reload());
