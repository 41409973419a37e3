/** The shapes of the API, and what follows from a field alone. */

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{coordinates: Spot, cell: string}} CellChange */
/** @typedef {{width: number, length: number, field: string[][], status?: string, mine_spots?: Spot[]}} Drawable */

/** @param {string | undefined} cell */
export const isNumber = (cell) => cell?.length === 1;

/** @type {(field: string[][], spot: Spot) => Spot[]} */
export function around(field, { x, y }) {
  const square = [x - 1, x, x + 1].flatMap((x) => [y - 1, y, y + 1].map((y) => ({ x, y })));
  return square.filter((near) => field[near.x]?.[near.y] && (near.x !== x || near.y !== y));
}

/**
 * A copy of a game's field. Once it has ended, a win has its mines flagged, and a loss shows each "mine" that was
 * missed and each "wrong mark".
 * @param {Drawable} game
 */
export function facesOf({ field, status, mine_spots }) {
  if (status === "won") return field.map((column) => column.map((cell) => (isNumber(cell) ? cell : "bomb mark")));
  const faces = field.map((column) => column.map((cell) => (mine_spots && cell === "bomb mark" ? "wrong mark" : cell)));
  for (const { x, y } of mine_spots ?? []) faces[x][y] = ["bomb", "bomb mark"].includes(field[x][y]) ? field[x][y] : "mine";
  return faces;
}

/**
 * Rounded, but only a certainty is 0 or 100.
 * @param {number} chance
 */
export function percentOf(chance) {
  return chance > 0 && chance < 1 ? Math.max(1, Math.min(Math.round(chance * 100), 99)) : chance * 100;
}
