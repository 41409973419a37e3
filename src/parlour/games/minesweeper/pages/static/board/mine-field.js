/**
 * <mine-field> draws a game of Minesweeper, and pans and zooms. The page's head includes "play/mine-field.html".
 * It takes the board's proportions, up to 70% of the screen's height, unless a stylesheet gives it another size.
 *
 *   show(game)           Draws `{width, length, field, status?, mine_spots?}`, with the mines and wrong marks if they
 *                        are given. It clears highlights and probabilities, and keeps the view on a board of one size.
 *   apply(cell_changes)  Changes cells.
 *   highlight({safe, numbers, fatal, cursor, guess, target})
 *                        Rings two lists of spots and three single spots, and points arrows at `target`. Each is
 *                        optional. `highlight()` clears them.
 *   waiting              Spots that stay pressed until the server has answered.
 *   probabilities        A hint's `[x][y]`, written on the covered cells, or null.
 *   reveal(spot), closeUp(spot), zoom(factor), fit(), resetView()    Move the view.
 *   placeOf(spot)        `{row, column}` from 1, as the player sees it.
 *   pointOf(spot)        `{x, y}` of its centre in the window.
 *
 * Attributes: `readonly` (also a property); `marking` swaps shovelling and marking for a tap or a left click;
 * `turnable` lets a wide board stand upright on an upright screen. It sets `overflowing` while part is out of view.
 * Unless `readonly`, it fires "shovel", "chord" and "mark" with the spot as `detail`, and changes no cell itself.
 */

import { Camera, clamp } from "./camera.js";
import { around, facesOf, isNumber } from "./cells.js";
import { followKeys } from "./keys.js";
import { followFingers, followMouse } from "./pointing.js";
import { Scene } from "./scene.js";
import { Voice } from "./voice.js";

/** @typedef {import("./cells.js").Spot} Spot */

const READABLE_CELL = 20;

export class MineField extends HTMLElement {
  #canvas = document.createElement("canvas");
  #voice = new Voice();
  #camera = new Camera();
  #scene = new Scene(this.#canvas, this.#camera);

  connectedCallback() {
    const recolour = () => this.#scene.recolour();
    if (this.#canvas.parentNode) return recolour();
    this.append(this.#canvas, this.#voice.element);
    Object.assign(this, { tabIndex: 0, role: "application", ariaLabel: this.#voice.label });
    recolour();
    new ResizeObserver(() => this.#resize()).observe(this);
    new MutationObserver(recolour).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour);
    followKeys(this, this.#keyed());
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
    this.#scene.waiting = spots;
    this.#scene.redraw();
  }

  /** @param {(number | null)[][] | null} chances */
  set probabilities(chances) {
    this.#scene.probabilities = chances;
    this.#cellsChanged();
  }

  /** @param {import("./cells.js").Drawable} game */
  show(game) {
    const { faces } = this.#scene;
    this.#scene.reset(facesOf(game));
    if (game.width === faces.length && game.length === faces[0].length) return this.#cellsChanged();
    this.#scene.cursor = { x: game.width >> 1, y: game.length >> 1 };
    this.resetView();
  }

  /** @param {import("./cells.js").CellChange[]} changes */
  apply(changes) {
    this.#scene.apply(changes);
    this.#cellsChanged();
  }

  /** @param {import("./scene.js").Highlights} [highlights] */
  highlight(highlights = {}) {
    this.#scene.highlights = highlights;
    this.#scene.redraw();
  }

  /** @param {Spot} spot The keyboard's cursor goes there too. */
  reveal(spot) {
    this.#scene.cursor = spot;
    this.#camera.reveal(...this.#camera.seen(spot));
    this.#scene.redraw();
  }

  /** @param {Spot} spot It is put in the middle, in cells large enough to read. */
  closeUp(spot) {
    const camera = this.#camera;
    if (camera.size < READABLE_CELL) camera.zoom(READABLE_CELL / camera.scale);
    const [column, row] = camera.seen(spot);
    camera.pan(camera.width / 2 - camera.left - (column + 0.5) * camera.size, camera.height / 2 - camera.top - (row + 0.5) * camera.size);
    this.reveal(spot);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#camera.zoom(factor);
    this.#scene.redraw();
  }

  fit() {
    this.#camera.fit();
    this.#scene.redraw();
  }

  resetView() {
    const [camera, { faces }] = [this.#camera, this.#scene];
    if (!faces.length) return;
    const [width, length] = [faces.length, faces[0].length];
    camera.isTurned = this.hasAttribute("turnable") && width > length && matchMedia("(orientation: portrait)").matches;
    const [columns, rows] = camera.seen({ x: width, y: length });
    this.style.setProperty("--columns", String(columns));
    this.style.setProperty("--rows", String(rows));
    Object.assign(camera, { columns, rows, width: this.clientWidth, height: this.clientHeight });
    // Fingers need larger cells than a mouse does, and eyes alone need less.
    camera.fit(this.readonly ? 5 : matchMedia("(pointer: coarse)").matches ? 21 : 18, 32);
    this.#cellsChanged();
  }

  /** @param {Spot} spot */
  placeOf(spot) {
    const [column, row] = this.#camera.seen(spot);
    return { row: row + 1, column: column + 1 };
  }

  /** @param {Spot} spot */
  pointOf(spot) {
    const [column, row] = this.#camera.seen(spot);
    const { left, top, size } = this.#camera;
    const box = this.getBoundingClientRect();
    return { x: box.left + left + (column + 0.5) * size, y: box.top + top + (row + 0.5) * size };
  }

  /** @param {import("./pointing.js").Point | null} point */
  #spotUnder(point) {
    if (!point || document.elementFromPoint(point.clientX, point.clientY) !== this.#canvas) return null;
    const box = this.getBoundingClientRect();
    const spot = this.#camera.spotAt(point.clientX - box.left, point.clientY - box.top);
    return this.#scene.faceAt(spot) ? spot : null;
  }

  /** @returns {import("./pointing.js").Surface} */
  #surface() {
    const [camera, scene] = [this.#camera, this.#scene];
    return {
      canPan: () => camera.overflows,
      pan: (right, down) => {
        camera.pan(right, down);
        scene.redraw();
      },
      zoom: (factor, about) => {
        const box = this.getBoundingClientRect();
        camera.zoom(factor, about.clientX - box.left, about.clientY - box.top);
        scene.redraw();
      },
      press: (point) => {
        const spot = this.readonly ? null : this.#spotUnder(point);
        const spots = !spot ? [] : isNumber(scene.faceAt(spot)) ? around(scene.faces, spot) : [spot];
        scene.pressed = spots.filter((each) => scene.faceAt(each) === "unknown");
        this.#showCursor(false);
      },
      hold: (point) => {
        const spot = this.#spotUnder(point);
        if (spot && !this.readonly) navigator.vibrate?.(12);
        return this.hasAttribute("marking") || !spot || isNumber(scene.faceAt(spot)) ? "on release" : "now";
      },
      act: (point, how) => {
        const spot = this.#spotUnder(point);
        if (!spot) return;
        scene.cursor = spot;
        if (how === "mark" || how === "chord") this.#fire(how);
        else this.#fireOrChord((how === "other") === this.hasAttribute("marking") ? "shovel" : "mark");
      },
    };
  }

  /** @returns {import("./keys.js").Keyed} */
  #keyed() {
    const camera = this.#camera;
    return {
      step: (right, down) => {
        const [column, row] = camera.seen(this.#scene.cursor);
        this.reveal(camera.spotIn(clamp(column + right, 0, camera.columns - 1), clamp(row + down, 0, camera.rows - 1)));
      },
      shovel: () => this.#fireOrChord("shovel"),
      mark: () => this.#fire("mark"),
      zoom: (factor) => this.zoom(factor),
      fit: () => this.fit(),
      showCursor: (isShown) => this.#showCursor(isShown),
    };
  }

  /** @param {string} move */
  #fireOrChord(move) {
    this.#fire(isNumber(this.#scene.faceAt(this.#scene.cursor)) ? "chord" : move);
  }

  /** @param {string} move */
  #fire(move) {
    const { cursor } = this.#scene;
    if (!this.readonly && this.#scene.faceAt(cursor)) this.dispatchEvent(new CustomEvent(move, { detail: cursor, bubbles: true }));
  }

  /** @param {boolean} isShown */
  #showCursor(isShown) {
    this.#scene.showsCursor = isShown;
    this.#announce();
    this.#scene.redraw();
  }

  #announce() {
    const { cursor, showsCursor, probabilities } = this.#scene;
    const face = this.#scene.faceAt(cursor);
    if (showsCursor && face) this.#voice.tell(face, this.placeOf(cursor), probabilities?.[cursor.x][cursor.y]);
  }

  #resize() {
    const camera = this.#camera;
    const { clientWidth: width, clientHeight: height } = this;
    if (!width || !this.#scene.faces.length) return;
    // A line of text that comes or goes beside the board must not undo the player's zoom.
    if (width === camera.width && camera.overflows) Object.assign(camera, { height }).pan(0, 0);
    else this.resetView();
    this.#scene.paint();
  }

  #cellsChanged() {
    this.#announce();
    this.#scene.redrawCells();
  }
}

customElements.define("mine-field", MineField);
