/** The page for playing: which game is on the board, and what each control does to it. */

import { on, one, setAria } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { toast, toastFailure } from "/static/js/notices.js";
import { showAftermath } from "../after/after-game.js";
import { watchButton } from "../after/watch-link.js";
import { isNumber } from "../board/cells.js";
import { MineField } from "../board/mine-field.js";
import { wordsOf } from "../board/words.js";
import { startDaily } from "../daily/daily.js";
import { Advice } from "./advice.js";
import { frameBoard, say, showPanel } from "./panel.js";
import { Session, hasEnded } from "./session.js";
import { choose, chosenBoard, offerCustomBoards, settings } from "./settings.js";
import { forget, keep, listUnfinished } from "./unfinished.js";

/** @typedef {import("./session.js").Game} Game */

/** Each tab has a game of its own, which a reload comes back to. */
const CURRENT = "minesweeper.current";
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

/** @type {(game: Game, arriving?: Promise<Game>) => void} */
function open(game, arriving) {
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
  showGame();
  field.resetView();
  field.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showGame() {
  const { game } = session;
  advice.stop();
  one("#after").replaceChildren();
  field.readonly = hasEnded(game);
  field.show(game);
  showChanges([]);
  listUnfinished(game.id, resume);
  say(hasEnded(game) ? word(game.status) : game.status === "new" ? word("start") : "");
  if (!hasEnded(game)) return;
  if (!one("main").matches(".vast")) field.fit();
  showAftermath(one("#after"), game, field);
}

/** @param {import("../board/cells.js").CellChange[]} changes */
function showChanges(changes) {
  sessionStorage.setItem(CURRENT, session.game.id);
  field.apply(changes);
  field.waiting = session.waiting;
  showPanel(session);
  if (isWaiting && !session.waiting.length) {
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

/** The board takes clicks before the server has heard of it. */
function startGame() {
  const board = chosenBoard();
  const covered = Array.from({ length: board.width }, () => Array(board.length).fill("unknown"));
  const blank = { ...board, id: "", status: "new", field: covered, mines_left: board.mines, elapsed_ms: 0, ranked: Boolean(board.preset) };
  open(blank, request("POST", "/minesweepers/", { body: board }));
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

function pause() {
  session.play({ name: "pause" });
  one("#resume").focus();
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
on("submit", "#daily form", async () => open(await startDaily()));
on("click", "#hint", () => unranking(() => advice.hint()));
on("click", "#chances", () => unranking(() => advice.toggleOdds()));
// A pause must be instant, but a daily game has no second chance.
on("click", "#pause", () => (session.game.day ? unranking(pause) : pause()));
on("click", "#resume", () => {
  session.play({ name: "resume" });
  field.focus({ preventScroll: true });
});
on("click", "#marking", (button) => setAria(button, "pressed", field.toggleAttribute("marking")));
on("click", "[data-zoom]", (button) => field.zoom(Number(button.dataset.zoom)));
on("click", "#fit", () => field.fit());
on("keydown", ".table", (_, event) => {
  const control = SHORTCUTS[event.key.toLowerCase()];
  if (!control || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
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
watchButton(one("#watch"), () => session.settled.then(() => session.game));

const current = sessionStorage.getItem(CURRENT);
if (current) resume(current);
else startGame();
