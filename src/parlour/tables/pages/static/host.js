/** The host's page, but for how its game is set up. */

import { all, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { say } from "/static/js/sentences.js";
import { follow } from "/static/js/stream.js";
import { GAME, HOME, asHost, isRefused, keptPlayer, keptToken } from "./api.js";
import { watchGuests } from "./guests.js";
import { showHostControls } from "./host-controls.js";

const path = `/tables/${location.pathname.split("/")[4]}`;
const main = one("main");

/** @type {{code: string, game: string, status: string, screen: {token: string}, players: {id: string, name: string}[]}} */
let table;

export const isOpen = () => table?.status === "open";
export const seatCount = () => table.players.length;
export const playerNames = () => table.players.map(({ name }) => name);
export const missingSeats = () => Number(main.dataset.fewest) - seatCount();

/** The id of the player whose seat this browser holds. */
export function ownPlayer() {
  return table.players.find(({ id }) => id === keptPlayer())?.id;
}

/**
 * Returns whether it was not already showing.
 * @param {string} name
 */
export function showStage(name) {
  if (!one(`[data-stage=${name}]`).hidden) return false;
  for (const stage of all("[data-stage]")) stage.hidden = stage.dataset.stage !== name;
  main.dataset.showing = name;
  one(`[data-stage=${name}] h1`).focus({ preventScroll: true });
  scrollTo(0, 0);
  return true;
}

/** @param {unknown} options */
export function startGame(options) {
  return asHost("POST", `${path}/start`, { body: { options } });
}

async function load() {
  const [found, parts] = await Promise.all([asHost("GET", path), asHost("GET", `${HOME}${path}/parts`)]);
  table = found;
  if (table.game === GAME) return parts;
  location.replace(`/play/${table.game}${path}`);
}

/** @param {unknown} error */
function onError(error) {
  if (table || !(error instanceof Refused)) throw error;
  showStage("not-yours");
}

/** @type {string | null} */
let attended = null;

/** A seat is there while its stream is open, so a host who plays too would otherwise seem to be away. */
function attendOwnSeat() {
  if (attended === (attended = keptToken())) return;
  follow("/seat/events", { token: attended, onEvents() {} }).catch((error) => {
    if (!isRefused(error, 401)) throw error;
  });
}

/** @param {() => unknown} showSetUp Called after every change while the table is open. It chooses the stage. */
export function hostTable(showSetUp) {
  async function onShown() {
    const own = ownPlayer();
    if (own) attendOwnSeat();
    for (const badge of all(`[data-player="${own}"] [data-you]`)) badge.hidden = false;
    if (isOpen()) {
      say(one("#head-faults"), { missing: missingSeats() });
      one("[data-newcomer=seats]").hidden = Boolean(own);
      one("#controls").replaceChildren();
      return showSetUp();
    }
    one("#own-seat").hidden = table.status !== "playing" || !own;
    await showHostControls(one("#controls"), table.code);
    showStage("started");
  }
  watchGuests(path, live(main, load, { stream: () => ({ path: "/screen/events", token: table.screen.token }), onShown, onError }));
}
