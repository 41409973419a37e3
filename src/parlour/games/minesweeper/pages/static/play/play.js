/** The page for playing: which game is on the board, and what each control does to it. */

import { asUser, onAccountChange } from "/static/js/account.js";
import { on, one, setAria } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { toast, toastFailure } from "/static/js/notices.js";
import { showAftermath } from "../after/after-game.js";
import { showLink } from "../after/links.js";
import { isNumber } from "../board/cells.js";
import { MineField } from "../board/mine-field.js";
import { wordsOf } from "../board/words.js";
import { offerDaily } from "../daily/offer.js";
import { leaveLink, linkedBoard, offerFiles } from "../travel/opening.js";
import { Advice } from "./advice.js";
import { currentGame, setCurrentGame } from "./current.js";
import { frameBoard, say, showCounters, showPanel } from "./panel.js";
import { Session, hasEnded } from "./session.js";
import { choose, chosenBoard, offerCustomBoards, settings } from "./settings.js";
import { forget, keep, listUnfinished } from "./unfinished.js";

/** @typedef {import("./session.js").Game} Game */

const DAY_MS = 86_400_000;
/** @type {Record<string, string>} */
const SHORTCUTS = { n: "#again", h: "#hint", o: "#chances", p: "#pause:enabled, #veil:not([hidden]) #resume" };
const word = wordsOf("#play-words");
const field = one("mine-field", MineField);

/** @type {Session} */
let session;
/** @type {Advice} */
let advice;
/** Whether the line under the board is about a wait, which the next answer ends. */
let isWaiting = false;
let unsealing = 0;

/** @type {(game: Game, arriving?: Promise<Game>) => void} */
function open(game, arriving) {
  if (!("layout" in game)) leaveLink();
  // A game that has left the board still sends the moves that it owes, but draws nothing.
  /** @type {<T extends unknown[]>(show: (...given: T) => void) => (...given: T) => void} */
  const whileOpen = (show) => (...given) => {
    keep(opened.game);
    if (opened === session) show(...given);
  };
  const listener = { changed: whileOpen(showChanges), replaced: whileOpen(showGame), busy: whileOpen(showBusy), failed: toastFailure };
  const opened = new Session(game, listener, arriving);
  advice?.stop();
  session = opened;
  advice = new Advice(opened, field, whileOpen(() => showPanel(opened)));
  keep(game);
  frameBoard(game);
  setMarking(false);
  showGame();
  field.resetView();
  field.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showGame() {
  const { game } = session;
  advice.stop();
  one("#after").replaceChildren();
  field.show(game);
  showChanges([]);
  listUnfinished(game.id, resume);
  say(hasEnded(game) ? word(game.status) : game.status === "new" ? word("start") : "");
  clearTimeout(unsealing);
  if (!hasEnded(game)) return;
  // If this device's clock is fast, the game comes back sealed, and is asked for again a minute later.
  if (game.sealed) unsealing = setTimeout(resume, Math.max(Date.parse(String(game.day)) + DAY_MS - Date.now(), 60_000), game.id);
  if (!one("main").matches(".vast")) field.fit();
  showAftermath(one("#after"), game, field, { onSeek: showCounters, onVerdict: (headline) => say(`${word("killed")} ${headline}.`) });
}

/** @param {import("../board/cells.js").CellChange[]} changes */
function showChanges(changes) {
  const { game, clockMove } = session;
  const wasPaused = !one("#veil").hidden;
  setCurrentGame(game.id);
  if (game.status !== "new") leaveLink();
  field.readonly = hasEnded(game) || clockMove === "pause";
  field.apply(changes);
  field.waiting = session.waiting;
  showPanel(session);
  if (wasPaused !== (game.status === "paused")) (wasPaused ? field : one("#resume")).focus({ preventScroll: true });
  if (clockMove) {
    isWaiting = true;
    say(word(clockMove));
  } else if (isWaiting && !session.waiting.length) {
    isWaiting = false;
    say("");
  }
  if (changes.some(({ cell }) => isNumber(cell))) advice.outdate();
}

function showBusy() {
  const { no_guess, field } = session.game;
  isWaiting = true;
  say(word(no_guess && !field.flat().some(isNumber) ? "laying" : "busy"));
}

function startGame() {
  start(chosenBoard());
}

/**
 * The board takes clicks before the server has heard of it.
 * @param {import("./settings.js").Size & {preset?: string, no_guess: boolean, layout?: number[][]}} board
 */
function start(board) {
  const covered = Array.from({ length: board.width }, () => Array(board.length).fill("unknown"));
  const blank = { ...board, id: "", status: "new", field: covered, mines_left: board.mines, elapsed_ms: 0, ranked: Boolean(board.preset) };
  const arriving = asUser("POST", "/minesweepers/", { body: board });
  open(blank, arriving);
  // A token that has ended still gets a game. Using it here has the page say so, and offer to sign in.
  arriving.then(({ kept }) => kept || asUser("GET", "/account")).catch(() => {});
}

/** Whether the address has a board. */
function startLinked() {
  const linked = linkedBoard();
  if (!linked) return false;
  const { width, length, mines, start: first } = linked;
  start({ width, length, mines: mines.length, no_guess: false, layout: mines.map(({ x, y }) => [x, y]) });
  say(word(first ? "start-here" : "start-blind", first && field.placeOf(first)));
  field.highlight({ target: first });
  if (first) field.reveal(first);
  return true;
}

/** @param {boolean} isMarking */
function setMarking(isMarking) {
  setAria(one("#marking"), "pressed", field.toggleAttribute("marking", isMarking));
}

/** @param {string} id */
async function resume(id) {
  try {
    open(await request("GET", `/minesweepers/${id}`));
  } catch (error) {
    if (!(error instanceof Refused && error.status === 404)) throw error;
    forget(id);
    toast(word("gone"));
    if (session) listUnfinished(session.game.id, resume);
    else startGame();
  }
}

/** @param {() => unknown} act It is put to the player first, if the game is still ranked. */
function unranking(act) {
  const actOnBoard = () => {
    field.focus({ preventScroll: true });
    act();
  };
  if (!session.game.ranked) return actOnBoard();
  const dialog = one("#unrank", HTMLDialogElement);
  one("form", HTMLFormElement, dialog).onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    actOnBoard();
  };
  dialog.showModal();
}

for (const name of /** @type {const} */ (["shovel", "chord", "mark"])) {
  field.addEventListener(name, (event) => {
    const spot = /** @type {CustomEvent} */ (event).detail;
    if (name !== "mark") return session.play({ name, spot });
    const afterFlag = settings.questionMarks ? "question mark" : "unknown";
    const cell = { unknown: "bomb mark", "bomb mark": afterFlag, "question mark": "unknown" }[session.cellAt(spot)];
    if (cell) session.play({ name, spot, cell });
  });
}

on("click", "#again", startGame);
on("click", "[data-level][data-mines]", (button) => {
  choose({ level: button.dataset.level });
  startGame();
});
on("click", "#hint", () => unranking(() => advice.hint()));
on("click", "#chances", () => unranking(() => advice.toggleOdds()));
on("click", "#pause", () => unranking(() => session.play({ name: "pause" })));
on("click", "#resume", () => session.play({ name: "resume" }));
on("click", "#marking", () => setMarking(!field.hasAttribute("marking")));
on("click", "#watch", async () => {
  await session.settled;
  showLink("#watch-link", (await request("POST", `/minesweepers/${session.game.id}/watch`)).url);
});
on("click", "[data-zoom]", (button) => field.zoom(Number(button.dataset.zoom)));
on("click", "#fit", () => field.fit());
on("keydown", ".table", (_, event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // A winner who is asked for a nickname may start to type it before clicking its box.
  const nickname = document.querySelector(".score:not([hidden], [data-named]) input");
  if (nickname instanceof HTMLInputElement && /^\S$/.test(event.key)) {
    nickname.focus();
    return nickname.select();
  }
  const control = SHORTCUTS[event.key.toLowerCase()];
  if (!control) return;
  /** @type {HTMLElement | null} */ (document.querySelector(control))?.click();
});

const noGuess = one("#no-guess", HTMLInputElement);
const questionMarks = one("#question-marks", HTMLInputElement);
noGuess.checked = settings.noGuess;
questionMarks.checked = settings.questionMarks;
questionMarks.onchange = () => choose({ questionMarks: questionMarks.checked });
noGuess.onchange = () => {
  choose({ noGuess: noGuess.checked });
  if (session.game.status === "new") startGame();
  else toast(word("next-game"));
};

offerCustomBoards(startGame);
offerFiles();
const refreshDaily = offerDaily(open, resume);
addEventListener("hashchange", startLinked);
onAccountChange(() => {
  refreshDaily();
  // A game belongs to the account that started it.
  if (session?.game.status === "new" && !startLinked()) startGame();
});

const current = currentGame();
if (!startLinked()) current ? resume(current) : startGame();
