/** One game: its moves go to the server one at a time, in the order of the clicks, and marks show at once. */

import { Refused, request } from "/static/js/http.js";
import { around, isNumber } from "../board/cells.js";

/** @typedef {import("../board/cells.js").Spot} Spot */
/** @typedef {import("../board/cells.js").CellChange} CellChange */
/**
 * @typedef {import("../board/cells.js").Drawable & {id: string, status: string, mines: number, mines_left: number,
 *   elapsed_ms: number, ranked: boolean, no_guess: boolean, day?: string, sealed?: boolean, kept?: boolean}} Game
 */
/** @typedef {{name: "shovel" | "chord", spot: Spot} | {name: "mark", spot: Spot, cell: string}} SpotMove */
/** @typedef {SpotMove | {name: "pause" | "resume", spot?: undefined}} Move */
/**
 * @typedef {object} Listener
 * @property {(changes: CellChange[]) => void} changed These cells look different, and anything else may too.
 * @property {() => void} replaced The whole game is to be drawn again.
 * @property {() => void} busy The server could not take a move yet.
 * @property {(error: unknown) => void} failed
 */

/** @param {{status: string}} game */
export const hasEnded = ({ status }) => status === "won" || status === "killed";

export class Session {
  /** @type {Move[]} The first is on its way. */
  #queue = [];
  #heardAt = performance.now();
  #listener;
  /** @type {Promise<unknown>} Settles once every move so far is answered. */
  settled;

  /**
   * @param {Game} game As the server last told it, or a blank board until `arriving` resolves.
   * @param {Listener} listener
   * @param {Promise<Game>} [arriving]
   */
  constructor(game, listener, arriving) {
    this.game = game;
    this.#listener = listener;
    this.settled = Promise.resolve(arriving?.then((game) => this.#hear(game, [])).catch(listener.failed));
  }

  get elapsedMs() {
    return this.game.elapsed_ms + (this.game.status === "playing" ? performance.now() - this.#heardAt : 0);
  }

  /** A pause or a resume that the server has not confirmed. Until it has, the clock does as it did before. */
  get clockMove() {
    return this.#queue.find((move) => !move.spot)?.name;
  }

  get minesLeft() {
    if (this.game.status === "won") return 0;
    const marked = new Map(this.#queue.flatMap(({ spot }) => (spot ? [[`${spot.x} ${spot.y}`, spot]] : [])));
    let left = this.game.mines_left;
    for (const spot of marked.values()) left += Number(this.#told(spot) === "bomb mark") - Number(this.cellAt(spot) === "bomb mark");
    return left;
  }

  /** The cells that are about to be shovelled. */
  get waiting() {
    return this.#queue.flatMap((move) => (move.name === "shovel" && this.cellAt(move.spot) === "unknown" ? [move.spot] : []));
  }

  /**
   * What the player sees there.
   * @param {Spot} spot
   */
  cellAt(spot) {
    const mark = this.#queue.filter((move) => move.name === "mark" && move.spot.x === spot.x && move.spot.y === spot.y).at(-1);
    return mark?.name === "mark" && !isNumber(this.#told(spot)) ? mark.cell : this.#told(spot);
  }

  /** @param {Move} move */
  play(move) {
    this.#queue.push(move);
    this.#show(move.name === "mark" ? [move.spot] : []);
    this.settled = this.settled.then(() => this.#send(move)).catch(this.#listener.failed);
  }

  /** @param {Move} move */
  async #send(move) {
    if (this.#queue[0] !== move) return;
    if (this.#isMoot(move)) {
      this.#queue.shift();
      return this.#show([]);
    }
    const [method, path] = routeOf(move);
    try {
      const answer = await request(method, `/minesweepers/${this.game.id}/${path}`, { onBusy: this.#listener.busy });
      this.#queue.shift();
      this.#hear(answer.minesweeper ?? answer, answer.cell_changes ?? []);
    } catch (error) {
      // The game is not as this page knew it: another tab has played. Later clicks were aimed at the old picture.
      try {
        this.game = await request("GET", `/minesweepers/${this.game.id}`);
        this.#heardAt = performance.now();
      } finally {
        this.#queue = [];
        this.#listener.replaced();
      }
      if (!(error instanceof Refused && error.body?.minesweeper)) throw error;
    }
  }

  /**
   * Whether the moves before it have left it nothing to do.
   * @param {Move} move
   */
  #isMoot(move) {
    const { id, status, field } = this.game;
    if (!id) return true;
    if (!move.spot) return (move.name === "resume") !== (status === "paused");
    const cell = this.#told(move.spot);
    if (move.name === "shovel") return cell !== "unknown";
    if (move.name === "mark") return isNumber(cell);
    const near = around(field, move.spot).map((spot) => this.#told(spot));
    return !near.includes("unknown") || near.filter((each) => each === "bomb mark").length !== Number(cell);
  }

  /** @type {(game: Game, changes: CellChange[]) => void} */
  #hear(game, changes) {
    const { field } = this.game;
    for (const { coordinates, cell } of changes) field[coordinates.x][coordinates.y] = cell;
    this.game = { ...game, field };
    this.#heardAt = performance.now();
    if (!hasEnded(game)) return this.#show(changes.map((change) => change.coordinates));
    this.#queue = [];
    this.#listener.replaced();
  }

  /** @param {Spot[]} spots */
  #show(spots) {
    this.#listener.changed(spots.map((spot) => ({ coordinates: spot, cell: this.cellAt(spot) })));
  }

  /** @param {Spot} spot */
  #told({ x, y }) {
    return this.game.field[x][y];
  }
}

/** @type {(move: Move) => [method: string, path: string]} */
function routeOf(move) {
  const path = `${move.spot ? `minefield/${move.spot.x}/${move.spot.y}/` : ""}${move.name}?field=false`;
  if (move.name !== "mark" || move.cell === "bomb mark") return ["POST", path];
  return move.cell === "unknown" ? ["DELETE", path] : ["POST", `${path}&question`];
}
