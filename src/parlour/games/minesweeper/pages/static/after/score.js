/** A ranked win's place on its leaderboard, and the nickname that it is under. */

import { one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { toastFailure } from "/static/js/notices.js";
import { fill, part, say, time } from "./parts.js";

const NICKNAME = "minesweeper.nickname";

/**
 * The server has entered an account's win already. The form has `data-named` once no nickname is wanted.
 * @param {HTMLElement} form
 * @param {any} game
 */
export function mountScore(form, game) {
  const input = one("input", HTMLInputElement, form);
  const path = `/minesweepers/${game.id}/score`;

  /** @param {boolean} isAsking */
  function ask(isAsking) {
    form.toggleAttribute("data-named", !isAsking);
    part(form, "entry").hidden = !isAsking;
    part(form, "rename").hidden = isAsking;
  }

  /** @param {any} leaderboard */
  function show({ board, day, leaders, place, nickname }) {
    const best = leaders[place - 1];
    fill(form, { nickname, place, best: best && time(best.elapsed_ms) });
    const isOwn = best?.elapsed_ms === game.elapsed_ms;
    say(form, nickname === undefined ? "unentered" : !best ? "unplaced" : isOwn ? "placed" : game.kept ? "slower" : "namesake");
    part(form, "named").hidden = !nickname;
    part(form, "unnamed").hidden = nickname !== "";
    if (nickname) input.value = nickname;
    ask(!nickname);
    const link = /** @type {HTMLAnchorElement} */ (part(form, "leaderboard"));
    Object.assign(link, { search: new URLSearchParams(day ? { day } : { board }), hash: place ? `place-${place}` : "", hidden: false });
  }

  async function enter() {
    try {
      const body = { nickname: input.value };
      show(await request("PUT", path, { body }));
      localStorage.setItem(NICKNAME, body.nickname);
      part(form, "leaderboard").focus({ preventScroll: true });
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
  part(form, "rename").onclick = () => {
    ask(true);
    input.select();
  };
  // It is not sent unasked: on a shared computer the remembered name may be someone else's.
  input.value = localStorage.getItem(NICKNAME) ?? "";
  request("GET", path).then(show, toastFailure);
}
