/** Which part of a board is in view, and how large. Lengths are CSS pixels. */

/** @typedef {import("./cells.js").Spot} Spot */

const LARGEST_CELL = 96;
const LARGEST_FITTED_CELL = 56;
/** How far the board can be pulled from an edge, so that the player sees that it ends there. */
const MARGIN = 16;

export class Camera {
  columns = 1;
  rows = 1;
  /** Whether the board's x runs down the screen. */
  isTurned = false;
  width = 0;
  height = 0;
  /** The side of a cell, before rounding. */
  scale = 32;
  /** Where the board's top left corner is. */
  left = 0;
  top = 0;

  /** The side of a cell in whole device pixels, which keeps every edge crisp. */
  get pixels() {
    return Math.max(1, Math.floor(this.scale * devicePixelRatio + 1e-6));
  }

  get size() {
    return this.pixels / devicePixelRatio;
  }

  get fittingScale() {
    return Math.min(this.width / this.columns, this.height / this.rows, LARGEST_FITTED_CELL);
  }

  get overflows() {
    return this.size * this.columns > this.width + 1 || this.size * this.rows > this.height + 1;
  }

  /** @type {(spot: Spot) => [column: number, row: number]} */
  seen({ x, y }) {
    return this.isTurned ? [y, x] : [x, y];
  }

  /** @type {(column: number, row: number) => Spot} */
  spotIn(column, row) {
    return this.isTurned ? { x: row, y: column } : { x: column, y: row };
  }

  /** @type {(x: number, y: number) => Spot} It may be off the board. */
  spotAt(x, y) {
    return this.spotIn(Math.floor((x - this.left) / this.size), Math.floor((y - this.top) / this.size));
  }

  /**
   * Centres the board: all of it, unless its cells would then be too small to hit.
   * @param {number} [smallest]
   * @param {number} [otherwise]
   */
  fit(smallest = 0, otherwise = 0) {
    this.scale = this.fittingScale >= smallest ? this.fittingScale : otherwise;
    this.left = (this.width - this.size * this.columns) / 2;
    this.top = (this.height - this.size * this.rows) / 2;
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.left = keepInView(this.left + right, this.size * this.columns, this.width);
    this.top = keepInView(this.top + down, this.size * this.rows, this.height);
  }

  /** @param {number} factor What is at (x, y) stays there. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.size;
    this.scale = clamp(this.scale * factor, this.fittingScale, LARGEST_CELL);
    const growth = this.size / before - 1;
    this.pan((this.left - x) * growth, (this.top - y) * growth);
  }

  /**
   * Pans as little as it takes to show a cell and its neighbours.
   * @param {number} column
   * @param {number} row
   */
  reveal(column, row) {
    const { size } = this;
    const x = this.left + column * size;
    const y = this.top + row * size;
    this.pan(clamp(x, 2 * size, this.width - 3 * size) - x, clamp(y, 2 * size, this.height - 3 * size) - y);
  }
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(start: number, length: number, room: number) => number} */
const keepInView = (start, length, room) =>
  length <= room + 1 ? (room - length) / 2 : clamp(start, room - length - MARGIN, MARGIN);
