/** Follows a game by its watch link, and once it has ended shows its figures and its replay. */

import { one } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { toastFailure } from "/static/js/notices.js";
import { follow } from "/static/js/stream.js";
import { showAftermath } from "../after/after-game.js";
import { decimal, fill, part, say } from "../after/parts.js";
import { MineField } from "../board/mine-field.js";

/** @typedef {import("../after/timeline.js").PastMove} PastMove */

const page = one(".watching");
const field = one("mine-field", MineField);
const path = `/minesweepers/watch/${page.dataset.watchId}`;

/** @param {string} status */
const hasEnded = (status) => status === "won" || status === "killed";

/** @param {string} status */
function showStatus(status) {
  say(part(page, "status"), status);
  part(page, "cover").hidden = status !== "paused";
  page.classList.toggle("paused", status === "paused");
}

/** @type {import("../after/replay.js").OnSeek} */
function fillCounters(elapsedMs, minesLeft) {
  fill(page, { seconds: `${decimal(Math.floor(elapsedMs / 1000), 0)}\u00a0s`, "mines-left": minesLeft });
}

/**
 * Resolves when the game ends.
 * @param {any} game
 */
async function followLive(game) {
  // The stream tells every move from the first, so the field starts covered and soon catches up.
  /** @type {string[][]} */
  const cells = game.field.map((/** @type {string[]} */ column) => column.map(() => "unknown"));
  let [status, elapsed, heardAt, minesLeft] = [game.status, game.elapsed_ms, performance.now(), game.mines];
  const ended = new AbortController();

  function showCounters() {
    const running = status === "playing" ? performance.now() - heardAt : 0;
    fillCounters(elapsed + running, minesLeft);
  }

  /** @param {PastMove[]} moves */
  function onEvents(moves) {
    const changes = moves.flatMap(({ cell_changes }) => cell_changes);
    for (const { coordinates: spot, cell } of changes) {
      minesLeft += Number(cells[spot.x][spot.y] === "bomb mark") - Number(cell === "bomb mark");
      cells[spot.x][spot.y] = cell;
    }
    const last = moves[moves.length - 1];
    field.apply(changes);
    field.highlight({ cursor: last.spot });
    if (last.spot) field.reveal(last.spot);
    // A move from before the page was opened must not set the clock back, or lift the cover.
    if (last.elapsed_ms >= elapsed) [status, elapsed, heardAt] = [last.status, last.elapsed_ms, performance.now()];
    showStatus(status);
    showCounters();
    if (hasEnded(last.status)) ended.abort();
  }

  field.show({ ...game, field: cells });
  showStatus(status);
  showCounters();
  const ticking = setInterval(showCounters, 250);
  try {
    await follow(`${path}/events`, { onEvents, signal: ended.signal });
  } catch (error) {
    if (!ended.signal.aborted) throw error;
  } finally {
    clearInterval(ticking);
  }
}

async function watch() {
  let game = await request("GET", path);
  if (!hasEnded(game.status)) {
    await followLive(game);
    game = await request("GET", path);
  }
  field.show(game);
  showStatus(game.status);
  showAftermath(part(page, "aftermath"), game, field, { moves: await request("GET", `${path}/moves`), onSeek: fillCounters });
  part(page, "aftermath").hidden = false;
}

watch().catch(toastFailure);
