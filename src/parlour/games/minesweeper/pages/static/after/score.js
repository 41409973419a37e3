/** Puts a ranked win on its leaderboard. */

import { one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { toastFailure } from "/static/js/notices.js";
import { fill, part, say, time } from "./parts.js";

const NICKNAME = "minesweeper.nickname";

/**
 * @param {HTMLElement} form
 * @param {any} game
 */
export function mountScore(form, game) {
  const input = one("input", HTMLInputElement, form);

  async function enter() {
    try {
      const body = { nickname: input.value };
      const { board, day, leaders, place } = await request("PUT", `/minesweepers/${game.id}/score`, { body });
      localStorage.setItem(NICKNAME, body.nickname);
      const best = leaders[place - 1];
      if (best) fill(form, { place, best: time(best.elapsed_ms) });
      say(form, best ? (best.elapsed_ms === game.elapsed_ms ? "placed" : "slower") : "unplaced");
      const link = /** @type {HTMLAnchorElement} */ (part(form, "leaderboard"));
      link.search = new URLSearchParams(day ? { day } : { board }).toString();
    } catch (error) {
      if (error instanceof Refused && error.status === 400) say(form, "bad-nickname");
      else toastFailure(error);
    }
  }

  form.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    enter();
  });
  // Nothing is sent unasked: on a shared computer the remembered name may be someone else's.
  input.value = localStorage.getItem(NICKNAME) ?? "";
}
