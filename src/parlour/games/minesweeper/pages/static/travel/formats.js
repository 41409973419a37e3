/** A board outside the server: in a link, as a text grid, and as MBF, which other Minesweeper programs use. */

import { around } from "../board/cells.js";

/** @typedef {import("../board/cells.js").Spot} Spot */
/** @typedef {{width: number, length: number, mines: Spot[], start?: Spot}} Layout */

const LONGEST_SIDE = 250;
const MBF_HEADER = 4;
const MINE = /[*xX]/;
const FREE = /[.0-8oO_-]/;
const BETWEEN_CELLS = /[\s,;"]/g;
const SIZE_LINE = /^\s*(\d+)[\s,;x×]+(\d+)([\s,;x×]+\d+)?[\s,;]*$/;

/** `message` names a sentence of the page's, and `blanks` fill it. */
export class BadBoard extends Error {
  /**
   * @param {string} fault
   * @param {Record<string, string | number>} [blanks]
   */
  constructor(fault, blanks = {}) {
    super(fault);
    this.blanks = blanks;
  }
}

/**
 * `#board=30x16.<a bit for each cell, in base64url>.<x>.<y>`, where the last two are the cell to start at, if any.
 * @param {Layout} layout
 */
export function toLink({ width, length, mines, start }) {
  const bits = new Uint8Array(Math.ceil((width * length) / 8));
  for (const { x, y } of mines) bits[(y * width + x) >> 3] |= 128 >> ((y * width + x) % 8);
  const text = btoa(String.fromCharCode(...bits)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `/play/minesweeper#board=${width}x${length}.${text}${start ? `.${start.x}.${start.y}` : ""}`;
}

/**
 * @param {string} hash
 * @returns {Layout}
 */
export function fromLink(hash) {
  const [, across, down, text = "", x, y] = /^#board=(\d+)x(\d+)\.([\w-]+)(?:\.(\d+)\.(\d+))?$/.exec(hash) ?? [];
  const [width, length] = [Number(across), Number(down)];
  if (text.length !== Math.ceil((Math.ceil((width * length) / 8) * 4) / 3)) throw new BadBoard("bad-link");
  const bits = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  /** @param {Spot} spot */
  const isMine = ({ x, y }) => bits.charCodeAt((y * width + x) >> 3) & (128 >> ((y * width + x) % 8));
  const start = x === undefined ? undefined : { x: Number(x), y: Number(y) };
  if (start && (start.x >= width || start.y >= length || isMine(start))) throw new BadBoard("bad-link");
  return checked({ width, length, mines: rowsOf(width, length).flat().filter(isMine), start });
}

/** @param {Layout} layout */
export function toText({ width, length, mines }) {
  const rows = Array.from({ length }, () => Array(width).fill("."));
  for (const { x, y } of mines) rows[y][x] = "*";
  return rows.map((row) => `${row.join("")}\n`).join("");
}

/** @param {Layout} layout */
export function toMbf({ width, length, mines }) {
  return Uint8Array.from([width, length, mines.length >> 8, mines.length & 255, ...mines.flatMap(({ x, y }) => [x, y])]);
}

/**
 * A file that is not named for either kind is MBF if it has a byte that no text has.
 * @param {File} file
 */
export async function fromFile(file) {
  if (!file.size) throw new BadBoard("empty-file");
  if (file.size > 4 * LONGEST_SIDE ** 2) throw new BadBoard("large-file");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isMbf = /\.mbf$/i.test(file.name) || (!/\.(txt|csv)$/i.test(file.name) && bytes.some((byte) => byte < 9));
  return checked(isMbf ? fromMbf(bytes) : fromText(await textOf(file)));
}

/**
 * Not `file.text()`, which can't read what Windows saves as "Unicode".
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** @param {Uint8Array} bytes */
function fromMbf(bytes) {
  if (bytes.length < MBF_HEADER) throw new BadBoard("no-header");
  const [width, length, high, low] = bytes;
  const count = (high << 8) | low;
  const expected = MBF_HEADER + 2 * count;
  if (bytes.length !== expected) throw new BadBoard("wrong-size", { count, expected, size: bytes.length });
  const mines = Array.from({ length: count }, (_, index) => ({ x: bytes[MBF_HEADER + 2 * index], y: bytes[MBF_HEADER + 2 * index + 1] }));
  return { width, length, mines };
}

/** @param {string} text Blank lines, what stands between the cells, and a first line with the grid's size are passed over. */
function fromText(text) {
  const lines = text.split(/\r\n?|\n/).map((text, index) => ({ line: index + 1, text, signs: [...text.replace(BETWEEN_CELLS, "")] }));
  const rows = lines.filter(({ signs }) => signs.length);
  if (!rows.length) throw new BadBoard("empty-file");
  if (rows.length > 1 && statesSize(rows[0].text, rows[1].signs.length, rows.length - 1)) rows.shift();
  const width = rows[0].signs.length;
  for (const { line, signs } of rows) {
    const sign = signs.find((each) => !MINE.test(each) && !FREE.test(each));
    if (sign) throw new BadBoard("bad-sign", { line, sign });
    if (signs.length !== width) throw new BadBoard("ragged", { line, count: signs.length, width });
  }
  /** @param {Spot} spot */
  const isMine = ({ x, y }) => MINE.test(rows[y].signs[x]);
  const spots = rowsOf(width, rows.length).flat();
  const mines = spots.filter(isMine);
  const numbers = mines.length ? spots.filter(({ x, y }) => Number(rows[y].signs[x]) > 0) : [];
  // The numbers are checked, or those of a spreadsheet's rows and columns would be taken for cells.
  const field = rows[0].signs.map((_, x) => rows.map(({ signs }) => signs[x]));
  for (const spot of numbers) {
    const [sign, count] = [field[spot.x][spot.y], around(field, spot).filter(isMine).length];
    if (Number(sign) !== count) throw new BadBoard("wrong-number", { line: rows[spot.y].line, sign, count });
  }
  return { width, length: rows.length, mines };
}

/** @type {(line: string, width: number, length: number) => boolean} Programs differ on which side comes first. */
function statesSize(line, width, length) {
  const [, first, second] = (SIZE_LINE.exec(line) ?? []).map(Number);
  return (first === width && second === length) || (first === length && second === width);
}

/** @param {Layout} layout */
function checked(layout) {
  const { width, length, mines } = layout;
  if (Math.min(width, length) < 1 || Math.max(width, length) > LONGEST_SIDE) throw new BadBoard("bad-sides", { width, length, most: LONGEST_SIDE });
  const seen = new Set();
  for (const { x, y } of mines) {
    if (x >= width || y >= length) throw new BadBoard("off-board", { x, y, width, length });
    if (seen.has(y * width + x)) throw new BadBoard("twice", { x, y });
    seen.add(y * width + x);
  }
  if (!mines.length || mines.length === width * length) throw new BadBoard("bad-count");
  return layout;
}

/** @type {(width: number, length: number) => Spot[][]} */
const rowsOf = (width, length) => Array.from({ length }, (_, y) => Array.from({ length: width }, (_, x) => ({ x, y })));
