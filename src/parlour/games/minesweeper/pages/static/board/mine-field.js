/**
 * <mine-field> draws a game of Minesweeper, and pans and zooms. The page's head includes "play/mine-field.html".
 * It takes the board's proportions, up to 70% of the screen's height, unless a stylesheet gives it another size.
 *
 *   show(game)           Draws `{width, length, field, status?, mine_spots?}`, with the mines and wrong marks if they
 *                        are given. It clears highlights and probabilities, and keeps the view on a board of one size.
 *   apply(cell_changes)  Changes cells.
 *   highlight({safe, numbers, fatal, cursor, guess})
 *                        Rings two lists of spots and three single spots, each optional. `highlight()` clears them.
 *   waiting              Spots that stay pressed until the server has answered.
 *   probabilities        A hint's `[x][y]`, written on the covered cells, or null.
 *   reveal(spot), zoom(factor), fit(), resetView()    Move the view.
 *   placeOf(spot)        `{row, column}` from 1, as the player sees it.
 *   pointOf(spot)        `{x, y}` of its centre in the window.
 *
 * Attributes: `readonly` (also a property); `marking` swaps shovelling and marking for a tap or a left click;
 * `turnable` lets a wide board stand upright on an upright screen. It sets `overflowing` while part is out of view.
 * Unless `readonly`, it fires "shovel", "chord" and "mark" with the spot as `detail`, and changes no cell itself.
 */

import { Camera, clamp } from "./camera.js";
import { around, facesOf, isNumber, percentOf } from "./cells.js";
import { Painter } from "./painter.js";
import { followFingers, followMouse } from "./pointing.js";
import { formatPercent, wordsOf } from "./words.js";

/** @typedef {import("./cells.js").Spot} Spot */
/** @typedef {{safe?: Spot[], numbers?: Spot[], fatal?: Spot | null, cursor?: Spot | null, guess?: Spot}} Highlights */

const FADE_MS = 110;
const RIPPLE_MS_PER_CELL = 14;
const MOST_FADING = 600;
/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  Home: [-Infinity, 0], End: [Infinity, 0], PageUp: [0, -10], PageDown: [0, 10],
};
const word = wordsOf("#mine-field-words");

export class MineField extends HTMLElement {
  #canvas = document.createElement("canvas");
  #voice = Object.assign(document.createElement("p"), { className: "for-readers", ariaLive: "polite" });
  #camera = new Camera();
  #painter = new Painter(this.#canvas, this.#camera);
  /** @type {string[][]} */
  #faces = [];
  /** @type {(number | null)[][] | null} */
  #probabilities = null;
  /** @type {Highlights} */
  #highlights = {};
  /** @type {Spot[]} */
  #pressed = [];
  /** @type {Spot[]} */
  #waiting = [];
  /** @type {{spot: Spot, until: number}[]} */
  #fading = [];
  #cursor = { x: 0, y: 0 };
  #usesKeys = false;
  #isTurned = false;
  #frame = 0;

  connectedCallback() {
    if (this.#canvas.parentNode) return this.#recolour();
    this.append(this.#canvas, this.#voice);
    Object.assign(this, { tabIndex: 0, role: "application", ariaLabel: word("label") });
    this.#recolour();
    new ResizeObserver(() => this.#resize()).observe(this);
    new MutationObserver(() => this.#recolour()).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#recolour());
    this.addEventListener("keydown", (event) => this.#onKey(event));
    this.addEventListener("focus", () => this.#showCursor(this.matches(":focus-visible")));
    this.addEventListener("blur", () => this.#showCursor(false));
    for (const follow of [followMouse, followFingers]) follow(this, this.#surface());
  }

  get readonly() {
    return this.hasAttribute("readonly");
  }

  set readonly(isReadonly) {
    this.toggleAttribute("readonly", isReadonly);
  }

  /** @param {Spot[]} spots */
  set waiting(spots) {
    this.#waiting = spots;
    this.#redraw();
  }

  get probabilities() {
    return this.#probabilities;
  }

  set probabilities(chances) {
    this.#probabilities = chances;
    this.#cellsChanged();
  }

  /** @param {import("./cells.js").Drawable} game */
  show(game) {
    const isNewSize = game.width !== this.#faces.length || game.length !== this.#faces[0].length;
    this.#faces = facesOf(game);
    this.#highlights = {};
    this.#fading = [];
    this.#pressed = this.#waiting = [];
    this.probabilities = null;
    if (!isNewSize) return;
    this.#cursor = { x: game.width >> 1, y: game.length >> 1 };
    this.resetView();
  }

  /** @param {import("./cells.js").CellChange[]} changes */
  apply(changes) {
    const fades = changes.length <= MOST_FADING && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const { coordinates: spot, cell } of changes) {
      this.#faces[spot.x][spot.y] = cell;
      if (!fades || !isNumber(cell) || changes.length === 1) continue;
      const reach = Math.hypot(spot.x - changes[0].coordinates.x, spot.y - changes[0].coordinates.y);
      this.#fading.push({ spot, until: performance.now() + FADE_MS + reach * RIPPLE_MS_PER_CELL });
    }
    this.#cellsChanged();
  }

  /** @param {Highlights} [highlights] */
  highlight(highlights = {}) {
    this.#highlights = highlights;
    this.#redraw();
  }

  /** @param {Spot} spot The keyboard's cursor goes there too. */
  reveal(spot) {
    this.#cursor = spot;
    this.#camera.reveal(...this.#seen(spot));
    this.#redraw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#camera.zoom(factor);
    this.#redraw();
  }

  fit() {
    this.#camera.fit();
    this.#redraw();
  }

  resetView() {
    if (!this.#faces.length) return;
    const [width, length] = [this.#faces.length, this.#faces[0].length];
    this.#isTurned = this.hasAttribute("turnable") && width > length && matchMedia("(orientation: portrait)").matches;
    const [columns, rows] = this.#seen({ x: width, y: length });
    this.style.setProperty("--columns", String(columns));
    this.style.setProperty("--rows", String(rows));
    Object.assign(this.#camera, { columns, rows, width: this.clientWidth, height: this.clientHeight });
    // Fingers need larger cells than a mouse does, and eyes alone need less.
    this.#camera.fit(this.readonly ? 5 : matchMedia("(pointer: coarse)").matches ? 21 : 18, 32);
    this.#cellsChanged();
  }

  /** @param {Spot} spot */
  placeOf(spot) {
    const [column, row] = this.#seen(spot);
    return { row: row + 1, column: column + 1 };
  }

  /** @param {Spot} spot */
  pointOf(spot) {
    const [column, row] = this.#seen(spot);
    const { left, top, size } = this.#camera;
    const box = this.getBoundingClientRect();
    return { x: box.left + left + (column + 0.5) * size, y: box.top + top + (row + 0.5) * size };
  }

  /** @type {(spot: Spot) => [column: number, row: number]} */
  #seen({ x, y }) {
    return this.#isTurned ? [y, x] : [x, y];
  }

  /** @type {(column: number, row: number) => Spot} */
  #spot(column, row) {
    return this.#isTurned ? { x: row, y: column } : { x: column, y: row };
  }

  /** @param {import("./pointing.js").Point | null} point */
  #spotUnder(point) {
    if (!point || document.elementFromPoint(point.clientX, point.clientY) !== this.#canvas) return null;
    const { left, top, size } = this.#camera;
    const box = this.getBoundingClientRect();
    const spot = this.#spot(Math.floor((point.clientX - box.left - left) / size), Math.floor((point.clientY - box.top - top) / size));
    return this.#faces[spot.x]?.[spot.y] ? spot : null;
  }

  /** @returns {import("./pointing.js").Surface} */
  #surface() {
    return {
      canPan: () => this.#camera.overflows,
      pan: (right, down) => {
        this.#camera.pan(right, down);
        this.#redraw();
      },
      zoom: (factor, about) => {
        const box = this.getBoundingClientRect();
        this.#camera.zoom(factor, about.clientX - box.left, about.clientY - box.top);
        this.#redraw();
      },
      press: (point) => {
        const spot = this.readonly ? null : this.#spotUnder(point);
        const spots = !spot ? [] : isNumber(this.#faces[spot.x][spot.y]) ? around(this.#faces, spot) : [spot];
        this.#pressed = spots.filter(({ x, y }) => this.#faces[x][y] === "unknown");
        this.#showCursor(false);
      },
      act: (point, how) => {
        const spot = this.#spotUnder(point);
        if (!spot) return;
        this.#cursor = spot;
        if (how === "other" && !this.readonly) navigator.vibrate?.(12);
        if (how === "mark" || how === "chord") this.#fire(how);
        else this.#fireOrChord((how === "other") === this.hasAttribute("marking") ? "shovel" : "mark");
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#faces.length) return;
    const { key } = event;
    if (key in STEPS) {
      const [column, row] = this.#seen(this.#cursor);
      const [right, down] = STEPS[key];
      const { columns, rows } = this.#camera;
      this.reveal(this.#spot(clamp(column + right, 0, columns - 1), clamp(row + down, 0, rows - 1)));
    } else if (key === " " || key === "Enter") this.#fireOrChord("shovel");
    else if (key.toLowerCase() === "f") this.#fire("mark");
    else if ("+=-".includes(key)) this.zoom(key === "-" ? 0.8 : 1.25);
    else if (key === "0") this.fit();
    else return;
    event.preventDefault();
    this.#showCursor(true);
  }

  /** @param {string} move */
  #fireOrChord(move) {
    this.#fire(isNumber(this.#faces[this.#cursor.x][this.#cursor.y]) ? "chord" : move);
  }

  /** @param {string} move */
  #fire(move) {
    if (!this.readonly) this.dispatchEvent(new CustomEvent(move, { detail: this.#cursor, bubbles: true }));
  }

  /** @param {boolean} isShown */
  #showCursor(isShown) {
    this.#usesKeys = isShown;
    this.#announce();
    this.#redraw();
  }

  #announce() {
    const { x, y } = this.#cursor;
    const face = this.#faces[x]?.[y];
    if (!this.#usesKeys || !face) return;
    const parts = [Number(face) ? face : word(face), word("place", this.placeOf(this.#cursor))];
    const chance = this.#probabilities?.[x][y];
    if (chance != null) parts.push(word("chance", { chance: formatPercent(percentOf(chance)) }));
    if (this.#voice.textContent !== parts.join(". ")) this.#voice.textContent = parts.join(". ");
  }

  #resize() {
    const camera = this.#camera;
    const { clientWidth: width, clientHeight: height } = this;
    if (!width || !this.#faces.length) return;
    // A line of text that comes or goes beside the board must not undo the player's zoom.
    if (width === camera.width && camera.overflows) Object.assign(camera, { height }).pan(0, 0);
    else this.resetView();
    this.#paint();
  }

  #recolour() {
    this.#painter.readColours();
    this.#redraw();
  }

  #cellsChanged() {
    this.#painter.forgetCells();
    this.#announce();
    this.#redraw();
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#faces.length && this.#camera.width) this.#paint();
    });
  }

  #paint() {
    const painter = this.#painter;
    const [width, height] = [this.#camera.width, this.#camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.toggleAttribute("overflowing", this.#camera.overflows);
    painter.cells((column, row) => {
      const { x, y } = this.#spot(column, row);
      const chance = this.#probabilities?.[x][y];
      return chance != null && this.#faces[x][y] === "unknown" ? `${percentOf(chance)}%` : this.#faces[x][y];
    });

    const now = performance.now();
    this.#fading = this.#fading.filter(({ until }) => until > now);
    for (const { spot, until } of this.#fading) painter.overlay(...this.#seen(spot), "unknown", Math.min(1, (until - now) / FADE_MS));
    if (this.#fading.length) this.#redraw();
    for (const spot of [...this.#pressed, ...this.#waiting]) painter.overlay(...this.#seen(spot), "0", 0.55);

    const { safe = [], numbers = [], fatal, cursor, guess } = this.#highlights;
    for (const spot of numbers) painter.ring(...this.#seen(spot), "proof", 0.16);
    for (const spot of safe) painter.ring(...this.#seen(spot), "safe", this.#faces[spot.x]?.[spot.y] === "unknown" ? 0.8 : 0.12);
    if (guess) painter.ring(...this.#seen(guess), "proof", 0.7);
    if (fatal) painter.ring(...this.#seen(fatal), "blast", 0.2);
    for (const spot of [cursor, this.#usesKeys && this.#cursor]) if (spot) painter.ring(...this.#seen(spot), "cursor", 0);
  }
}

customElements.define("mine-field", MineField);
