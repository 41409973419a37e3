/**
 * What is shown once a game has ended: its figures, the verdict on a loss, its score and its replay.
 * The page needs {% include "after/after-game.html" %}, anywhere in its body, which brings its own stylesheet.
 */

import { one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { toastFailure } from "/static/js/notices.js";
import { offerBoard } from "../travel/saving.js";
import { decimal, fill, part, percent, time } from "./parts.js";
import { mountReplay } from "./replay.js";
import { mountScore } from "./score.js";
import { tellVerdict } from "./verdict.js";

/** @typedef {import("./parts.js").Field} Field */
/**
 * @typedef {object} Options
 * @property {import("./timeline.js").PastMove[]} [moves] For a watcher.
 * @property {import("./replay.js").OnSeek} [onSeek]
 * @property {(headline: string) => void} [onVerdict]
 */

/**
 * Fills `container`. To leave the game, empty the container or call this again: `field` is then left alone.
 * @param {HTMLElement} container
 * @param {any} game It has ended, and may lack its `field`. A watcher's has no `id`, and so no verdict or score.
 * @param {Field} field It shows the game already.
 * @param {Options} [options]
 */
export function showAftermath(container, game, field, options = {}) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("aftermath"));
  const panel = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  container.replaceChildren(panel);
  showFigures(panel, game);
  if (game.id && game.ranked && game.status === "won") mountScore(part(panel, "score"), game);
  if (game.day) part(panel, game.ranked ? "first-attempt" : "later-attempt").hidden = false;
  if (game.mine_spots) lookBack(panel, game, field, options).catch(toastFailure);
  else part(panel, "sealed").hidden = false;
}

/**
 * A loss is rated by the part of the board that was cleared, or a quick death would be a record.
 * @param {HTMLElement} panel
 * @param {any} game
 */
function showFigures(panel, game) {
  const { bbbv, bbbv_cleared: cleared, clicks, elapsed_ms: elapsed } = game;
  fill(panel, {
    time: time(elapsed),
    bbbv: game.status === "won" ? decimal(bbbv, 0) : `${decimal(cleared, 0)} / ${decimal(bbbv, 0)}`,
    speed: elapsed ? decimal((1000 * cleared) / elapsed, 2) : "–",
    efficiency: percent(cleared / clicks),
    clicks: decimal(clicks, 0),
  });
  part(panel, "partial").hidden = game.status === "won";
}

/**
 * @param {HTMLElement} panel
 * @param {any} game
 * @param {Field} field
 * @param {Options} options
 */
async function lookBack(panel, game, field, { moves, onSeek, onVerdict }) {
  /** @type {import("./parts.js").Highlights} */
  let lesson = {};
  const replay = (moves ? Promise.resolve(moves) : request("GET", `/minesweepers/${game.id}/replay`)).then((moves) => {
    offerBoard(part(panel, "travel"), game, moves);
    return mountReplay(part(panel, "replay"), game, moves, field, () => lesson, onSeek);
  });
  if (game.id && game.status === "killed") {
    const verdict = part(panel, "verdict");
    verdict.hidden = false;
    try {
      lesson = tellVerdict(verdict, await request("GET", `/minesweepers/${game.id}/verdict`), field);
      if (panel.isConnected) onVerdict?.(one("[data-say]:not([hidden]) h2", HTMLElement, verdict).textContent ?? "");
    } catch (error) {
      verdict.hidden = true;
      if (error instanceof Refused) toastFailure(error);
      else throw error;
    }
  }
  (await replay).redraw();
}
