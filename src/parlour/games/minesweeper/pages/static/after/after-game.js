/**
 * What is shown once a game has ended: its figures, the verdict on a loss, its score and its replay.
 * The page needs {% include "after/after-game.html" %}, anywhere in its body, which brings its own stylesheet.
 */

import { Refused, request } from "/static/js/http.js";
import { toastFailure } from "/static/js/notices.js";
import { decimal, fill, part, percent, time } from "./parts.js";
import { mountReplay } from "./replay.js";
import { mountScore } from "./score.js";
import { tellVerdict } from "./verdict.js";

/** @typedef {import("./parts.js").Field} Field */

/**
 * Fills `container`. To leave the game, empty the container or call this again: `field` is then left alone.
 * @param {HTMLElement} container
 * @param {any} game It has ended, and may lack its `field`. A watcher's has no `id`, and so no verdict or score.
 * @param {Field} field It shows the game already.
 * @param {{moves?: import("./timeline.js").PastMove[]}} [known] The moves, for a watcher.
 */
export function showAftermath(container, game, field, known = {}) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("aftermath"));
  const panel = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  container.replaceChildren(panel);
  showFigures(panel, game);
  if (game.id && game.ranked && game.status === "won") mountScore(part(panel, "score"), game);
  if (game.day) part(panel, game.ranked ? "first-attempt" : "later-attempt").hidden = false;
  if (game.mine_spots) lookBack(panel, game, field, known.moves).catch(toastFailure);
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
 * @param {import("./timeline.js").PastMove[]} [moves]
 */
async function lookBack(panel, game, field, moves) {
  /** @type {import("./parts.js").Highlights} */
  let lesson = {};
  const replay = (moves ? Promise.resolve(moves) : request("GET", `/minesweepers/${game.id}/replay`)).then((moves) =>
    mountReplay(part(panel, "replay"), game, moves, field, () => lesson),
  );
  if (game.id && game.status === "killed") {
    const verdict = part(panel, "verdict");
    verdict.hidden = false;
    try {
      lesson = tellVerdict(verdict, await request("GET", `/minesweepers/${game.id}/verdict`), field);
    } catch (error) {
      verdict.hidden = true;
      if (error instanceof Refused) toastFailure(error);
      else throw error;
    }
  }
  (await replay).redraw();
}
