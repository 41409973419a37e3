/** What stands round the board: the counter, the clock, the state of each button, and a line of text. */

import { all, one, setAria } from "/static/js/dom.js";
import { hasEnded } from "./session.js";
import { levelOf, nameOf } from "./settings.js";

/** @typedef {import("./session.js").Session} Session */

/** A board with a longer side than this never fits, so it gets all the room there is. */
const VAST_SIDE = 50;
let ticking = 0;

/** @param {string} text */
export function say(text) {
  if (one("#message").textContent !== text) one("#message").textContent = text;
}

/** @param {import("./session.js").Game} game */
export function frameBoard(game) {
  one("main").style.setProperty("--shape", String(game.width / game.length));
  one("main").classList.toggle("vast", Math.max(game.width, game.length) > VAST_SIDE);
  one("#board-name").textContent = nameOf(game);
  for (const button of all("[data-level]")) setAria(button, "pressed", button.dataset.level === levelOf(game));
  one("#leaderboards", HTMLAnchorElement).search = leaderboardOf(game);
}

/** @param {Session} session */
export function showPanel(session) {
  const { game, clockMove } = session;
  const isPaused = game.status === "paused";
  const isUnderWay = game.status === "playing" && !clockMove;
  one("main").dataset.status = game.status;
  one("#again").classList.toggle("primary", hasEnded(game));
  one("#veil").hidden = !isPaused;
  one(".board").classList.toggle("paused", isPaused);
  one("#logical").hidden = !game.no_guess;
  one("#ranked").hidden = !game.ranked;
  one("#unranked").hidden = game.ranked;
  one("#watch").hidden = Boolean(game.sealed);
  one("#resume", HTMLButtonElement).disabled = Boolean(clockMove);
  one("#pause", HTMLButtonElement).disabled = !isUnderWay;
  for (const button of all("#hint, #chances", HTMLButtonElement)) button.disabled = !isUnderWay || Boolean(game.sealed);
  tick(session);
}

/** @type {import("../after/replay.js").OnSeek} */
export function showCounters(elapsedMs, minesLeft) {
  const seconds = Math.floor(elapsedMs / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  one("#clock").textContent = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
  one("#mines-left").textContent = String(minesLeft);
}

/** @param {Session} session */
function tick(session) {
  showCounters(session.elapsedMs, session.minesLeft);
  clearTimeout(ticking);
  if (session.game.status === "playing") ticking = setTimeout(tick, 1000 - (session.elapsedMs % 1000), session);
}

/** @param {import("./session.js").Game} game A custom board has none, and gets the default. */
function leaderboardOf(game) {
  const level = levelOf(game);
  return game.day ? `day=${game.day}` : level === "custom" ? "" : `board=${level}${game.no_guess ? "-no-guess" : ""}`;
}
