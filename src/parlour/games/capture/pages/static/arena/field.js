/** Animating a round on the field that the server drew. */

import { one } from "/static/js/dom.js";
import { remarksOn } from "./commentary.js";

/** @typedef {{x: number, y: number}} Point */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

addEventListener("resize", () => document.getElementById("trails")?.replaceChildren());

/**
 * Draws the round's trails, and flies the flag along them to the player who is already shown to hold it.
 * @param {import("./timeline.js").Effect[]} effects
 * @param {number} millis
 */
export function animate(effects, millis) {
  const trails = one("#trails", SVGSVGElement);
  const box = trails.getBoundingClientRect();
  const middle = { x: box.width / 2, y: box.height / 2 };
  /** @param {string} [id] */
  const spot = (id) => {
    const figure = document.querySelector(`#player-${id} .figure`)?.getBoundingClientRect();
    return figure ? { x: figure.x + figure.width / 2 - box.x, y: figure.y + figure.height / 2 - box.y } : middle;
  };

  /** @type {SVGElement[]} */
  const drawn = [];
  /** @type {Point[]} */
  const flight = [];
  /** @type {[string, Point][]} */
  const lunges = [];
  for (const { type, player, target } of effects) {
    const here = spot(player);
    if (type === "pushed") {
      const there = spot(target);
      drawn.push(shape("path", { class: type, d: through([here, there]) }), impact(there, box.height / 18));
      lunges.push([player, { x: (there.x - here.x) * 0.8, y: (there.y - here.y) * 0.8 }]);
    } else if (type === "lost") {
      if (!flight.length) flight.push(here);
    } else if (["passed", "grapped", "intercepted", "found"].includes(type)) {
      const from = type === "passed" ? here : type === "grapped" ? spot(target) : (flight.at(-1) ?? middle);
      const leg = arc(from, type === "passed" ? spot(target) : here);
      // An intercepted pass is cut short in the air.
      if (type === "passed" && effects.some((effect) => effect.type === "intercepted")) leg.splice(-4);
      flight.push(...leg);
      drawn.push(shape("path", { class: type, d: through(leg) }));
    }
  }
  for (const { type, player, target } of remarksOn(effects)) {
    const { shout } = one(`#say-${type}`).dataset;
    if (!shout) continue;
    const { x, y } = spot(type === "missed" ? target : player);
    const place = { x: Math.min(Math.max(x, box.width * 0.15), box.width * 0.85), y: y + box.height * (y < box.height / 4 ? 0.17 : -0.11) };
    drawn.push(Object.assign(shape("text", place), { textContent: shout }));
  }
  trails.replaceChildren(...drawn);
  trails.style.setProperty("--fade", `${millis * 2}ms`);
  if (stillness.matches) return;

  const end = flight.at(-1);
  const timing = { duration: millis, easing: "ease-in-out" };
  if (end) {
    const steps = flight.map(({ x, y }) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)` }));
    document.querySelector("[data-holder] .flag")?.animate(steps, timing);
  }
  for (const [player, { x, y }] of lunges) {
    const transform = ["0, 0", `${x}px, ${y}px`, "0, 0"].map((shift) => `translate(${shift}) var(--pose)`);
    one(`#player-${player} .bot`).animate({ transform, opacity: [1, 1, 0.4] }, timing);
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function arc(from, to) {
  const rise = Math.min(Math.hypot(to.x - from.x, to.y - from.y) / 4, from.y, to.y);
  return Array.from({ length: 17 }, (_, step) => {
    const part = step / 16;
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part - 4 * rise * part * (1 - part) };
  });
}

/** @param {Point[]} points */
export function through(points) {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
function impact({ x, y }, radius) {
  const rays = Array.from({ length: 8 }, (_, ray) => {
    const [across, down] = [Math.cos((ray * Math.PI) / 4) * radius, Math.sin((ray * Math.PI) / 4) * radius];
    return through([0.9, 1.25].map((reach) => ({ x: x + across * reach, y: y + down * reach })));
  });
  return shape("path", { class: "impact", d: rays.join("") });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}
