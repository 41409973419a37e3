/** A seat's board in the race. The page's fragment brings the cells; flags and chords are this device's affair. */

import { on, one, setAria } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { leaveIfUnseated, token } from "/static/tables/seat.js";
import { around, isNumber } from "../board/cells.js";
import { MineField } from "../board/mine-field.js";

/** @typedef {import("../board/cells.js").Spot} Spot */

const FLAGS = "minesweeper-race.flags";
const MOST_AT_ONCE = 8;

/** @param {Spot} spot */
const nameOf = ({ x, y }) => `${x},${y}`;

/** @param {string} name */
const spotOf = (name) => ({ x: Number(name.split(",")[0]), y: Number(name.split(",")[1]) });

class RaceBoard {
  /** @type {Spot[]} To be shovelled, in order. The first few may be on their way. */
  #queue = [];
  #isSending = false;
  #hasEnded = false;
  /** @type {string | undefined} The id of the open prompt, as far as is known. */
  #prompt;

  /**
   * @param {MineField} field
   * @param {DOMStringMap} race
   */
  constructor(field, { race, width, length, mines }) {
    this.field = field;
    this.race = String(race);
    this.mines = Number(mines);
    /** @type {string[][]} */
    this.cells = Array.from({ length: Number(width) }, () => Array(Number(length)).fill("unknown"));
    const kept = JSON.parse(localStorage.getItem(FLAGS) ?? "{}");
    for (const { x, y } of kept.race === race ? kept.flags : []) this.cells[x][y] = "bomb mark";
    field.removeAttribute("marking");
    field.readonly = false; // so that the view is fitted for play
    field.show(this.#drawable());
    field.resetView();
  }

  /** @param {string[]} rows Cells are only ever uncovered, so an old picture that comes late does no harm. */
  uncover(rows) {
    const changes = rows.flatMap((row, y) =>
      [...row].flatMap((sign, x) => {
        const cell = sign === "*" ? "bomb" : sign;
        return sign === "#" || cell === this.cells[x][y] ? [] : [{ coordinates: { x, y }, cell }];
      }),
    );
    const isOpening = changes.length > 0 && !this.cells.flat().some(isNumber);
    this.#change(changes);
    if (isOpening) this.field.closeUp(changes[changes.length >> 1].coordinates);
  }

  /** @param {Spot[]} mines */
  end(mines) {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    const isCleared = this.cells.flat().filter((cell) => !isNumber(cell)).length === this.mines;
    this.field.show({ ...this.#drawable(), mine_spots: mines, status: isCleared ? "won" : "killed" });
    this.field.readonly = true;
    this.field.resetView();
  }

  /** @param {Spot} spot */
  mark(spot) {
    const cell = { unknown: "bomb mark", "bomb mark": "unknown" }[this.#at(spot)];
    if (!cell) return;
    this.#change([{ coordinates: spot, cell }]);
    const flags = this.cells.flatMap((column, x) => column.flatMap((each, y) => (each === "bomb mark" ? [{ x, y }] : [])));
    localStorage.setItem(FLAGS, JSON.stringify({ race: this.race, flags }));
  }

  /** @param {Spot} spot */
  chord(spot) {
    const near = around(this.cells, spot);
    const known = near.filter((each) => this.#at(each).startsWith("bomb"));
    if (known.length === Number(this.#at(spot))) this.shovel(...near);
  }

  /** @param {Spot[]} spots */
  shovel(...spots) {
    const queued = this.#queue.map(nameOf);
    this.#queue.push(...spots.filter((spot) => this.#at(spot) === "unknown" && !queued.includes(nameOf(spot))));
    this.field.waiting = this.#queue;
    if (!this.#isSending) this.#sendAll().catch(leaveIfUnseated);
  }

  async #sendAll() {
    this.#isSending = true;
    try {
      while (this.#queue.length) {
        const seat = await this.#send(this.#queue.slice(0, MOST_AT_ONCE));
        if (String(seat.view?.dealt_at) !== this.race) return;
        this.uncover(seat.view.rows ?? []);
        this.#prompt = seat.prompt?.id;
        // After a mine, what was aimed at meanwhile was aimed by a wrong idea of the board.
        if (!this.#prompt) return;
        this.field.waiting = this.#queue = this.#queue.filter((spot) => this.#at(spot) === "unknown");
      }
    } finally {
      this.#isSending = false;
      this.field.waiting = this.#queue = [];
    }
  }

  /**
   * Resolves with the seat. The end of anyone's wait renews every prompt, so a refusal only means trying again.
   * @param {Spot[]} spots
   */
  async #send(spots) {
    const body = { prompt: this.#prompt ?? document.getElementById("race-prompt")?.dataset.prompt ?? "0", picks: { cells: spots.map(nameOf) } };
    try {
      return await request("POST", "/seat/play", { token, body });
    } catch (error) {
      if (!(error instanceof Refused && error.body?.code === "old-prompt")) throw error;
      return request("GET", "/seat", { token });
    }
  }

  /** @param {import("../board/cells.js").CellChange[]} changes */
  #change(changes) {
    for (const { coordinates, cell } of changes) this.cells[coordinates.x][coordinates.y] = cell;
    if (changes.length && !this.#hasEnded) this.field.apply(changes);
    const counter = document.getElementById("mines-left");
    const left = String(this.mines - this.cells.flat().filter((cell) => cell.startsWith("bomb")).length);
    if (counter && counter.textContent !== left) counter.textContent = left;
  }

  #drawable() {
    return { width: this.cells.length, length: this.cells[0].length, field: this.cells };
  }

  /** @param {Spot} spot */
  #at({ x, y }) {
    return this.cells[x][y];
  }
}

/** @type {RaceBoard | undefined} */
let board;

function showRace() {
  const race = document.getElementById("race")?.dataset;
  if (!race) return;
  const field = one("mine-field", MineField);
  if (board?.field !== field || board.race !== race.race) board = new RaceBoard(field, race);
  board.uncover(race.rows ? race.rows.split(" ") : []);
  if (race.mineSpots) board.end(race.mineSpots.split(" ").map(spotOf));
  field.readonly = !race.plays;
  if (race.plays && document.activeElement === document.body) field.focus({ preventScroll: true });
}

for (const move of /** @type {const} */ (["shovel", "chord", "mark"])) {
  document.addEventListener(move, (event) => board?.[move](/** @type {CustomEvent} */ (event).detail));
}
on("click", "#marking", (button) => setAria(button, "pressed", one("mine-field").toggleAttribute("marking")));

new MutationObserver(showRace).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-rows", "data-plays"] });
showRace();
