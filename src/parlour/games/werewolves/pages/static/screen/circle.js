/** Seats the players round the screen, as large as they can be, and fits the words between them. */

import { all, one } from "/static/js/dom.js";

const SAMPLES = 720;
/** A seat's width for its height. */
const ASPECT = 1.12;

/** @typedef {[x: number, y: number]} Point From the centre, in seats. */

/** @param {HTMLElement} scene */
export function arrange(scene) {
  const seats = all(".circle > li", HTMLElement, scene);
  const { clientWidth: width, clientHeight: height } = scene;
  let size = height * 0.235;
  const placed = () => ring(seats.length, (width / ASPECT / size - 1) / 2, (height / size - 1) / 2);
  while (size > 30 && overlap(placed())) size *= 0.97;

  scene.style.setProperty("--seat-height", `${size}px`);
  scene.style.setProperty("--seat-width", `${size * ASPECT}px`);
  placed().forEach(([x, y], seat) => seats[seat].style.setProperty("--at", `${x * 100 - 50}% ${y * 100 - 50}%`));

  const centre = one(".centre", HTMLElement, scene);
  for (let fit = 1; fit > 0.4; fit -= 0.05) {
    centre.style.setProperty("--fit", String(fit));
    if (centre.scrollHeight <= centre.clientHeight) break;
  }
}

/**
 * Evenly spaced and clockwise from the top, on an oval that grows squarer with the crowd, for which that makes room.
 * @param {number} count
 * @param {number} reachX
 * @param {number} reachY
 * @returns {Point[]}
 */
function ring(count, reachX, reachY) {
  const bulge = (/** @type {number} */ part) => Math.sign(part) * Math.abs(part) ** (2 / (3 + (count / 10) ** 2));
  const path = Array.from({ length: SAMPLES + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / SAMPLES;
    return /** @type {Point} */ ([reachX * bulge(Math.sin(angle)), -reachY * bulge(Math.cos(angle))]);
  });
  let length = 0;
  const lengths = path.map((point, step) => (length += apart(point, path[Math.max(0, step - 1)])));
  return Array.from({ length: count }, (_, seat) => {
    const along = (length * seat) / count;
    const next = lengths.findIndex((reached) => reached > along);
    const share = (along - lengths[next - 1]) / (lengths[next] - lengths[next - 1]);
    return /** @type {Point} */ (path[next - 1].map((from, axis) => from + share * (path[next][axis] - from)));
  });
}

/** @param {Point[]} points */
function overlap(points) {
  return points.slice(1).some((point, seat) => apart(point, points[seat]) < 1);
}

/**
 * Two seats touch at 1.
 * @param {Point} first
 * @param {Point} second
 */
function apart(first, second) {
  return Math.max(Math.abs(first[0] - second[0]), Math.abs(first[1] - second[1]));
}
