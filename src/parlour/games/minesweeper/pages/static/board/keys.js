/** The keyboard on a board. */

/**
 * @typedef {object} Keyed
 * @property {(right: number, down: number) => void} step Moves the cursor, as far as the edge.
 * @property {() => void} shovel
 * @property {() => void} mark
 * @property {(factor: number) => void} zoom
 * @property {() => void} fit
 * @property {(isShown: boolean) => void} showCursor
 */

/** @type {Record<string, (board: Keyed) => void>} */
const KEYS = {
  ArrowLeft: (board) => board.step(-1, 0),
  ArrowRight: (board) => board.step(1, 0),
  ArrowUp: (board) => board.step(0, -1),
  ArrowDown: (board) => board.step(0, 1),
  Home: (board) => board.step(-Infinity, 0),
  End: (board) => board.step(Infinity, 0),
  PageUp: (board) => board.step(0, -10),
  PageDown: (board) => board.step(0, 10),
  " ": (board) => board.shovel(),
  Enter: (board) => board.shovel(),
  f: (board) => board.mark(),
  "+": (board) => board.zoom(1.25),
  "=": (board) => board.zoom(1.25),
  "-": (board) => board.zoom(0.8),
  0: (board) => board.fit(),
};

/** @type {(element: HTMLElement, board: Keyed) => void} */
export function followKeys(element, board) {
  element.addEventListener("focus", () => board.showCursor(element.matches(":focus-visible")));
  element.addEventListener("blur", () => board.showCursor(false));
  element.addEventListener("keydown", (event) => {
    const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(board);
    board.showCursor(true);
  });
}
