/** Seats the players round the screen, as large as they can be, and fits the words between them. */

import { all, one } from "/static/js/dom.js";

const SAMPLES = 2000;
const SHUFFLES = 60;
/** A seat's width for its height. */
const ASPECT = 1.12;
const CROWD = 23;

/** @typedef {[x: number, y: number]} Point From the centre, in seats. */

/** @param {HTMLElement} scene */
export function arrange(scene) {
  const seats = all(".circle > li", HTMLElement, scene);
  scene.classList.toggle("crowded", seats.length >= CROWD);
  const { clientWidth: width, clientHeight: height } = scene;
  if (!width || !height) return;
  const placed = () => ring(seats.length, (width / ASPECT / size - 1) / 2, (height / size - 1) / 2);
  // Even round a rectangle they could be no larger than the second of these.
  let size = Math.min(Math.min(height, width) * 0.235, (2 * (width / ASPECT + height)) / (seats.length + 4));
  while (size > 30 && overlap(placed())) size *= 0.97;

  scene.style.setProperty("--seat-height", `${size}px`);
  scene.style.setProperty("--seat-width", `${size * ASPECT}px`);
  placed().forEach(([x, y], seat) => seats[seat].style.setProperty("--at", `${x * 100 - 50}%, ${y * 100 - 50}%`));
  fitBetween(one(".centre", HTMLElement, scene), seats);
}

/**
 * The centre draws back from any seat that cuts its corner, and then its words shrink until they fit.
 * @param {HTMLElement} centre
 * @param {HTMLElement[]} seats
 */
function fitBetween(centre, seats) {
  centre.style.margin = "0";
  const room = centre.getBoundingClientRect();
  let [clearX, clearY] = [0, 0];
  for (const seat of seats.map((item) => item.getBoundingClientRect())) {
    const x = Math.min(seat.right, room.right) - Math.max(seat.left, room.left);
    const y = Math.min(seat.bottom, room.bottom) - Math.max(seat.top, room.top);
    if (x <= clearX || y <= clearY) continue;
    if (x / room.width < y / room.height) clearX = x;
    else clearY = y;
  }
  centre.style.margin = `${clearY}px ${clearX}px`;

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
  const squareness = 3 + (count / 16) ** 2;
  const path = Array.from({ length: SAMPLES }, (_, step) => {
    const [x, y] = [Math.sin((2 * Math.PI * step) / SAMPLES), -Math.cos((2 * Math.PI * step) / SAMPLES)];
    const radius = (Math.abs(x) ** squareness + Math.abs(y) ** squareness) ** (-1 / squareness);
    return /** @type {Point} */ ([reachX * radius * x, reachY * radius * y]);
  });
  let length = 0;
  const lengths = path.map((point, step) => (length += apart(point, path[Math.max(0, step - 1)])));
  const steps = Array.from({ length: count }, (_, seat) => lengths.findIndex((reached) => reached >= (length * seat) / count));

  // Neighbours on either side of a corner are closer than the way round it, so they shuffle apart.
  for (let round = 0; round < SHUFFLES && length >= count; round++) {
    for (let seat = 1; seat < count; seat++) {
      const [before, after] = [seat - 1, (seat + 1) % count].map((other) => apart(path[steps[seat]], path[steps[other]]));
      if (Math.min(before, after) < 1) steps[seat] += Math.sign(after - before);
    }
  }
  return steps.map((step) => path[step]);
}

/** @param {Point[]} points */
function overlap(points) {
  return points.some((point, seat) => points.slice(0, seat).some((other) => apart(point, other) < 1));
}

/**
 * Two seats touch at 1.
 * @param {Point} first
 * @param {Point} second
 */
function apart(first, second) {
  return Math.max(Math.abs(first[0] - second[0]), Math.abs(first[1] - second[1]));
}
