/** Paints the cells that are in view. A frame costs the same however large the board is. */

import { dotOf, drawTile, readPalette, roundedBox } from "./tiles.js";

/** Below this side, in CSS pixels, a cell is a dot of one colour. */
const SMALLEST_TILE = 14;
/** A board of so few cells is cheap to draw and keeps its numbers, as an expert board must when a phone shows it all. */
const FEW_CELLS = 500;
/** How far a pan can go before cells are drawn again. */
const SPARE = 120;

/** @typedef {(column: number, row: number) => string} Faces */
/** @typedef {{column: number, row: number, endColumn: number, endRow: number}} Span */

/** @type {(outer: Span, inner: Span) => boolean} */
const covers = (outer, inner) =>
  outer.column <= inner.column && outer.row <= inner.row && outer.endColumn >= inner.endColumn && outer.endRow >= inner.endRow;

export class Painter {
  /** @type {import("./tiles.js").Palette} */
  #palette = {};
  /** @type {Record<string, HTMLCanvasElement>[]} For even and for odd cells. */
  #tiles = [{}, {}];
  #tilePixels = 0;
  /** @type {HTMLCanvasElement | null} The whole board, at a pixel a cell. */
  #overview = null;
  /** The cells in and near the view, so that most frames of a pan are one copy. */
  #sheet = document.createElement("canvas");
  /** @type {Span | null} */
  #sheetSpan = null;
  #camera;
  #pen;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, camera) {
    this.#camera = camera;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  readColours() {
    this.#palette = readPalette(this.#pen.canvas);
    this.#tilePixels = 0;
    this.forgetCells();
  }

  forgetCells() {
    this.#overview = this.#sheetSpan = null;
  }

  /** @param {Faces} faceAt */
  cells(faceAt) {
    const { columns, rows, pixels, size } = this.#camera;
    const pen = this.#pen;
    const { width, height } = pen.canvas;
    const [left, top] = this.#corner(0, 0);
    pen.clearRect(0, 0, width, height);
    if (size < SMALLEST_TILE && columns * rows > FEW_CELLS) {
      pen.imageSmoothingEnabled = false;
      pen.drawImage((this.#overview ??= this.#drawOverview(faceAt)), left, top, columns * pixels, rows * pixels);
      return;
    }
    /** @type {(spare: number) => Span} */
    const inView = (spare) => ({
      column: Math.max(0, Math.floor(-left / pixels) - spare),
      row: Math.max(0, Math.floor(-top / pixels) - spare),
      endColumn: Math.min(columns, Math.ceil((width - left) / pixels) + spare),
      endRow: Math.min(rows, Math.ceil((height - top) / pixels) + spare),
    });
    let span = pixels === this.#tilePixels ? this.#sheetSpan : null;
    // Only a pan makes use of spare cells; a zoom or a move would draw them for nothing.
    if (!span || !covers(span, inView(0))) span = this.#drawSheet(faceAt, inView(span ? Math.ceil(SPARE / size) : 0));
    pen.drawImage(this.#sheet, ...this.#corner(span.column, span.row));
  }

  /** @type {(faceAt: Faces, span: Span) => Span} */
  #drawSheet(faceAt, span) {
    const { pixels } = this.#camera;
    this.#sheet.width = Math.max(1, (span.endColumn - span.column) * pixels);
    this.#sheet.height = Math.max(1, (span.endRow - span.row) * pixels);
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#sheet.getContext("2d"));
    for (let row = span.row; row < span.endRow; row++) {
      for (let column = span.column; column < span.endColumn; column++) {
        pen.drawImage(this.#tile(faceAt(column, row), column + row), (column - span.column) * pixels, (row - span.row) * pixels);
      }
    }
    return (this.#sheetSpan = span);
  }

  /** @type {(column: number, row: number, face: string, opacity: number) => void} */
  overlay(column, row, face, opacity) {
    this.#pen.globalAlpha = opacity;
    this.#pen.drawImage(this.#tile(face, column + row), ...this.#corner(column, row));
    this.#pen.globalAlpha = 1;
  }

  /** @type {(column: number, row: number, colour: string, tint: number) => void} */
  ring(column, row, colour, tint) {
    const { pixels } = this.#camera;
    const pen = this.#pen;
    const [left, top] = this.#corner(column, row);
    const line = Math.max(2 * devicePixelRatio, pixels / 14);
    pen.beginPath();
    roundedBox(pen, left + line / 2, top + line / 2, pixels - line, pixels - line, pixels / 7);
    pen.fillStyle = pen.strokeStyle = this.#palette[colour];
    pen.globalAlpha = tint;
    pen.fill();
    pen.globalAlpha = 1;
    pen.lineWidth = line;
    pen.stroke();
  }

  /**
   * Four arrowheads that point at a cell. They are light with a dark edge, so they show on any colour.
   * @type {(column: number, row: number) => void}
   */
  arrows(column, row) {
    const { pixels } = this.#camera;
    const pen = this.#pen;
    const [left, top] = this.#corner(column, row);
    const size = Math.max(pixels / 3, 9 * devicePixelRatio);
    const tip = pixels * 0.36;
    pen.save();
    pen.translate(left + pixels / 2, top + pixels / 2);
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: this.#palette.ink, lineWidth: size / 5, lineJoin: "round" });
    for (let turn = 0; turn < 4; turn++) {
      const head = new Path2D(`M${tip} 0l${size} ${-0.7 * size}v${1.4 * size}z`);
      pen.fill(head);
      pen.stroke(head);
      pen.rotate(Math.PI / 2);
    }
    pen.restore();
  }

  /** @type {(column: number, row: number) => [number, number]} */
  #corner(column, row) {
    const { left, top, pixels } = this.#camera;
    return [Math.round(left * devicePixelRatio) + column * pixels, Math.round(top * devicePixelRatio) + row * pixels];
  }

  /** @type {(face: string, diagonal: number) => HTMLCanvasElement} */
  #tile(face, diagonal) {
    const { pixels } = this.#camera;
    if (pixels !== this.#tilePixels) [this.#tiles, this.#tilePixels] = [[{}, {}], pixels];
    return (this.#tiles[diagonal % 2][face] ??= drawTile(face, diagonal % 2 === 1, pixels, this.#palette));
  }

  /** @param {Faces} faceAt */
  #drawOverview(faceAt) {
    const { columns, rows } = this.#camera;
    const overview = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
    const pen = /** @type {CanvasRenderingContext2D} */ (overview.getContext("2d"));
    for (let row = 0; row < rows; row++) {
      for (let start = 0, end = 1; start < columns; end++) {
        const face = faceAt(start, row);
        if (end < columns && faceAt(end, row) === face) continue;
        pen.fillStyle = dotOf(face, this.#palette);
        pen.fillRect(start, row, end - start, 1);
        start = end;
      }
    }
    return overview;
  }
}
