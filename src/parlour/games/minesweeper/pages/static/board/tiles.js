/** The drawing of each kind of cell, on a square of 40 × 40 about its centre. */

/** @typedef {Record<string, string>} Palette The colours of mine-field.css, by name. */
/** @typedef {CanvasRenderingContext2D} Pen */

const NUMBERS = [
  "",
  "M-5 -5L1.5 -10V10",
  "M-6 -5C-5 -13 9 -12 6 -2L-6 10H7",
  "M-6 -8C8 -15 10 -1 -1 -1C12 -1 8 16 -6 8",
  "M3.5 10V-10L-7.5 4H8",
  "M6 -10H-4L-5 -1C11 -6 10 16 -6 8",
  "M4 -10C-4 -9 -6.5 -2 -6.5 3.5A6.5 6.5 0 1 0 -6.5 3.4",
  "M-7 -10H7L-2 10",
  "M0 -1C-8 -2 -7 -10 0 -10S8 -2 0 -1C-9 0 -9 10 0 10S9 0 0 -1",
];
const COLOURS = "ground cover cover-other cover-edge open pole flag mine blast ink safe proof cursor".split(" ");

/**
 * @param {HTMLElement} probe An element in the board, which resolves the theme's colours for the canvas.
 * @returns {Palette}
 */
export function readPalette(probe) {
  const names = [...COLOURS, ...NUMBERS.slice(1).map((_, index) => `number-${index + 1}`)];
  return Object.fromEntries(
    names.map((name) => {
      probe.style.color = `var(--${name})`;
      return [name, getComputedStyle(probe).color];
    }),
  );
}

/**
 * Adds what `roundRect` would to the path. Safari has that only since 16.
 * @type {(pen: Pen, left: number, top: number, width: number, height: number, radius: number) => void}
 */
export function roundedBox(pen, left, top, width, height, radius) {
  const [right, bottom] = [left + width, top + height];
  pen.moveTo(left + radius, top);
  pen.arcTo(right, top, right, bottom, radius);
  pen.arcTo(right, bottom, left, bottom, radius);
  pen.arcTo(left, bottom, left, top, radius);
  pen.arcTo(left, top, right, top, radius);
  pen.closePath();
}

/**
 * @param {string} face A cell of the API, "mine", "wrong mark", or a chance of a mine such as "25%".
 * @param {boolean} isOdd Covered cells are chequered, which helps the eye along a row.
 * @param {number} pixels
 * @param {Palette} palette
 */
export function drawTile(face, isOdd, pixels, palette) {
  const tile = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const pen = /** @type {Pen} */ (tile.getContext("2d"));
  pen.fillStyle = palette.ground;
  pen.fillRect(0, 0, pixels, pixels);
  pen.setTransform(pixels / 40, 0, 0, pixels / 40, pixels / 2, pixels / 2);
  pen.lineCap = pen.lineJoin = "round";

  const half = 20 - (Math.max(1, Math.round(pixels / 40)) * 40) / pixels;
  /** @type {(colour: string, lift?: number) => void} */
  const slab = (colour, lift = 0) => {
    pen.fillStyle = colour;
    pen.beginPath();
    roundedBox(pen, -half, -half, 2 * half, 2 * half - lift, 6);
    pen.fill();
  };

  if (face === "bomb") {
    slab(palette.blast);
    drawMine(pen, palette.ink, palette.pole);
  } else if (face === "mine") {
    slab(palette.open);
    drawMine(pen, palette.mine, palette.open);
  } else if (face === "wrong mark") {
    slab(palette.open);
    drawFlag(pen, palette["number-8"], palette.flag);
    stroke(pen, "M-12 -12L12 12M12 -12L-12 12", palette.blast, 4);
  } else if (face.length === 1) {
    slab(palette.open);
    stroke(pen, NUMBERS[Number(face)], palette[`number-${face}`], 4);
  } else if (face.endsWith("%")) {
    const percent = parseInt(face);
    slab(percent ? `oklch(${0.92 - percent / 450} ${0.07 + percent / 900} ${110 - percent * 0.85})` : palette.safe);
    pen.fillStyle = palette.ink;
    pen.font = "650 17px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.fillText(String(percent), 0, 6);
  } else {
    slab(palette["cover-edge"]);
    slab(palette[isOdd ? "cover-other" : "cover"], 2.5);
    pen.translate(0, -1);
    if (face === "bomb mark") drawFlag(pen, palette.pole, palette.flag);
    if (face === "question mark") stroke(pen, "M-6 -6C-5 -14 9 -12 6 -4C5 -1 0 -1 0 3.5M0 10.5v.1", palette.pole, 4);
  }
  return tile;
}

/**
 * What stands for a cell when it is too small to draw.
 * @param {string} face
 * @param {Palette} palette
 */
export function dotOf(face, palette) {
  if (face.endsWith("%")) return palette[{ "0%": "safe", "100%": "blast" }[face] ?? "cover"];
  const name = { 0: "open", bomb: "blast", "wrong mark": "blast", mine: "mine", "bomb mark": "flag" }[face];
  return palette[name ?? (face.length === 1 ? `number-${face}` : "cover")];
}

/** @type {(pen: Pen, path: string, colour: string, width: number) => void} */
function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(new Path2D(path));
}

/** @type {(pen: Pen, path: string, colour: string) => void} */
function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

/** @type {(pen: Pen, pole: string, cloth: string) => void} */
function drawFlag(pen, pole, cloth) {
  fill(pen, "M-5 -13C1 -13 5 -8 13 -6C6 -2 1 -1 -5 3Z", cloth);
  stroke(pen, "M-6 11V-12M-11 11H1", pole, 3);
}

/** @type {(pen: Pen, body: string, glint: string) => void} */
function drawMine(pen, body, glint) {
  stroke(pen, "M-13 0H13M0 -13V13M-9 -9L9 9M9 -9L-9 9", body, 3);
  fill(pen, "M-9.5 0a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0 -19 0", body);
  stroke(pen, "M-5 -1.5Q-4.5 -4.5 -1.5 -5", glint, 2.4);
}
