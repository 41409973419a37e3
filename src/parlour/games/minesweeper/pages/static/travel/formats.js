/** A board outside the server: in a link, as a text grid, and as MBF, which other Minesweeper programs use. */

/** @typedef {import("../board/cells.js").Spot} Spot */
/** @typedef {{width: number, length: number, mines: Spot[], start?: Spot}} Layout */

const LONGEST_SIDE = 250;
const MBF_HEADER = 4;
const MINE = /[*xX]/;
const FREE = /[.0-8oO_-]/;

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
  const isMbf = /\.mbf$/i.test(file.name) || (!/\.txt$/i.test(file.name) && bytes.some((byte) => byte < 9));
  return checked(isMbf ? fromMbf(bytes) : fromText(new TextDecoder().decode(bytes)));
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

/** @param {string} text Blank lines, and spaces between the cells, are passed over. */
function fromText(text) {
  const lines = text.split(/\r\n?|\n/).map((line, index) => ({ line: index + 1, signs: [...line.replace(/\s/g, "")] }));
  const rows = lines.filter(({ signs }) => signs.length);
  if (!rows.length) throw new BadBoard("empty-file");
  const width = rows[0].signs.length;
  for (const { line, signs } of rows) {
    const sign = signs.find((each) => !MINE.test(each) && !FREE.test(each));
    if (sign) throw new BadBoard("bad-sign", { line, sign });
    if (signs.length !== width) throw new BadBoard("ragged", { line, count: signs.length, width });
  }
  const mines = rowsOf(width, rows.length).flat().filter(({ x, y }) => MINE.test(rows[y].signs[x]));
  return { width, length: rows.length, mines };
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
