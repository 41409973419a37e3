/** A game's moves, which can be walked both ways at the cost of the cells that they change. */

/**
 * @typedef {import("./parts.js").CellChange} CellChange
 * @typedef {object} PastMove
 * @property {string} move
 * @property {import("./parts.js").Spot | null} spot
 * @property {string} status
 * @property {number} elapsed_ms
 * @property {CellChange[]} cell_changes
 */

export class Timeline {
  /** @type {CellChange[][]} */
  #undoings;
  flags = 0;

  /**
   * It starts at the end.
   * @param {{width: number, length: number}} board
   * @param {PastMove[]} moves
   */
  constructor({ width, length }, moves) {
    this.moves = moves.filter(({ spot }) => spot);
    /** How many of the moves have been made. */
    this.position = this.moves.length;
    /** @type {string[][]} */
    this.field = Array.from({ length: width }, () => Array(length).fill("unknown"));
    this.#undoings = this.moves.map(({ cell_changes }) => {
      const undoing = cell_changes.map(({ coordinates }) => ({
        coordinates,
        cell: this.field[coordinates.x][coordinates.y],
      }));
      this.#write(cell_changes);
      return undoing;
    });
  }

  get isAtEnd() {
    return this.position === this.moves.length;
  }

  /**
   * @param {number} position
   * @returns {CellChange[]} What changed on the way, in order.
   */
  seek(position) {
    const changes =
      position < this.position
        ? this.#undoings.slice(position, this.position).reverse().flat()
        : this.moves.slice(this.position, position).flatMap(({ cell_changes }) => cell_changes);
    this.position = position;
    this.#write(changes);
    return changes;
  }

  /** @param {CellChange[]} changes */
  #write(changes) {
    for (const { coordinates: spot, cell } of changes) {
      this.flags += Number(cell === "bomb mark") - Number(this.field[spot.x][spot.y] === "bomb mark");
      this.field[spot.x][spot.y] = cell;
    }
  }
}
