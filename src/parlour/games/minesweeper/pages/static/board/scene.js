/** All that is drawn on a board, in layers: the cells or their odds, what is fading or pressed, and the rings. */

import { isNumber, percentOf } from "./cells.js";
import { Painter } from "./painter.js";

/** @typedef {import("./cells.js").Spot} Spot */
/** @typedef {{safe?: Spot[], numbers?: Spot[], fatal?: Spot | null, cursor?: Spot | null, guess?: Spot, target?: Spot}} Highlights */

const FADE_MS = 110;
const RIPPLE_MS_PER_CELL = 14;
const MOST_FADING = 600;

export class Scene {
  /** @type {string[][]} */
  faces = [];
  /** @type {(number | null)[][] | null} */
  probabilities = null;
  /** @type {Highlights} */
  highlights = {};
  /** @type {Spot[]} */
  pressed = [];
  /** @type {Spot[]} */
  waiting = [];
  cursor = { x: 0, y: 0 };
  showsCursor = false;
  /** @type {{spot: Spot, until: number}[]} */
  #fading = [];
  #frame = 0;
  #canvas;
  #camera;
  #painter;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, camera) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#painter = new Painter(canvas, camera);
  }

  /** @type {(spot: Spot) => string | undefined} */
  faceAt({ x, y }) {
    return this.faces[x]?.[y];
  }

  /** @param {string[][]} faces */
  reset(faces) {
    Object.assign(this, { faces, probabilities: null, highlights: {}, pressed: [], waiting: [] });
    this.#fading = [];
  }

  /** @param {import("./cells.js").CellChange[]} changes An area opens as a ripple from the first of them. */
  apply(changes) {
    const fades = changes.length <= MOST_FADING && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const { coordinates: spot, cell } of changes) {
      this.faces[spot.x][spot.y] = cell;
      if (!fades || !isNumber(cell) || changes.length === 1) continue;
      const reach = Math.hypot(spot.x - changes[0].coordinates.x, spot.y - changes[0].coordinates.y);
      this.#fading.push({ spot, until: performance.now() + FADE_MS + reach * RIPPLE_MS_PER_CELL });
    }
  }

  recolour() {
    this.#painter.readColours();
    this.redraw();
  }

  redrawCells() {
    this.#painter.forgetCells();
    this.redraw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.faces.length && this.#camera.width) this.paint();
    });
  }

  paint() {
    const [canvas, camera, painter] = [this.#canvas, this.#camera, this.#painter];
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.parentElement?.toggleAttribute("overflowing", camera.overflows);
    painter.cells((column, row) => this.#pictureAt(camera.spotIn(column, row)));

    const now = performance.now();
    this.#fading = this.#fading.filter(({ until }) => until > now);
    for (const { spot, until } of this.#fading) painter.overlay(...camera.seen(spot), "unknown", Math.min(1, (until - now) / FADE_MS));
    if (this.#fading.length) this.redraw();
    for (const spot of [...this.pressed, ...this.waiting]) painter.overlay(...camera.seen(spot), "0", 0.55);
    this.#paintRings();
  }

  #paintRings() {
    /** @type {(spot: Spot, colour: string, tint: number) => void} */
    const ring = (spot, colour, tint) => this.#painter.ring(...this.#camera.seen(spot), colour, tint);
    const { safe = [], numbers = [], fatal, cursor, guess, target } = this.highlights;
    for (const spot of numbers) ring(spot, "proof", 0.16);
    for (const spot of safe) ring(spot, "safe", this.faceAt(spot) === "unknown" ? 0.8 : 0.12);
    if (guess) ring(guess, "proof", 0.7);
    if (fatal) ring(fatal, "blast", 0.2);
    for (const spot of [cursor, this.showsCursor && this.cursor]) if (spot) ring(spot, "cursor", 0);
    if (target) this.#painter.arrows(...this.#camera.seen(target));
  }

  /** @param {Spot} spot Its face, or its odds while it is covered. */
  #pictureAt({ x, y }) {
    const chance = this.probabilities?.[x][y];
    return chance != null && this.faces[x][y] === "unknown" ? `${percentOf(chance)}%` : this.faces[x][y];
  }
}
