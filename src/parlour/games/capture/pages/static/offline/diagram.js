/** One team's round as a space-time diagram: a line for each process, with time running to the right. */

import { shape, through } from "../arena/field.js";

/**
 * @typedef {import("./flights.js").Flight} Flight
 * @typedef {import("../arena/field.js").Point} Point
 */

const LANE = 42;
const TOP = 22;
const LEFT = 34;

/**
 * @param {SVGSVGElement} svg
 * @param {string[]} team
 * @param {import("./flights.js").Round} round
 * @param {Flight[]} flights
 * @param {number} ticks
 */
export function drawDiagram(svg, team, round, flights, ticks) {
  const [width, height] = [svg.getBoundingClientRect().width, TOP + LANE * team.length];
  const step = (width - LEFT) / ticks;
  /** @param {number} tick */
  const x = (tick) => LEFT + (tick + 0.5) * step;
  /** @param {string} player */
  const y = (player) => TOP + (team.indexOf(player) + 0.5) * LANE;

  const grid = Array.from({ length: ticks }, (_, tick) => [
    shape("path", { class: "tick", d: `M${x(tick)} ${TOP}V${height}` }),
    label(`${tick}`, { x: x(tick), y: 11 }, "number"),
  ]);
  const lanes = team.flatMap((player, number) => {
    const { crash, down } = round.players[player];
    const stop = down ? LEFT : crash ? x(crash.tick) : width;
    return [
      round.cut_off?.includes(number) && shape("rect", { class: "cut-off", x: 0, y: y(player) - LANE / 2, width, height: LANE }),
      shape("path", { class: "lane", d: `M${LEFT} ${y(player)}H${stop}` }),
      shape("path", { class: "lane stopped", d: `M${stop} ${y(player)}H${width}` }),
      label(player, { x: LEFT / 2, y: y(player) }, "player"),
    ];
  });
  const arrows = flights.map(({ from, to, sent, arrived, fate, body }) => {
    const [start, end] = [{ x: x(sent), y: y(from) }, { x: x(arrived ?? sent + 1), y: y(to) }];
    const group = shape("g", { class: `flight ${fate}` });
    group.append(Object.assign(shape("title", {}), { textContent: `${from} → ${to}  ${body}` }));
    group.append(...(arrived === null ? lostArrow(start, end, fate === "down" ? 1 : 0.6) : arrow(start, end, width)));
    return group;
  });
  const marks = team.flatMap((player) => {
    const { action, target, tick = 0, crash } = round.players[player];
    const text = [action, target].join(" ").trim();
    // A label is kept whole at the edges.
    const middle = Math.max(LEFT + text.length * 3.6, Math.min(x(tick), width - text.length * 3.6));
    return [
      action && shape("circle", { class: "acted", cx: x(tick), cy: y(player), r: 4.5 }),
      action && label(text, { x: middle, y: y(player) - 13 }, "action"),
      crash && shape("path", { class: "crash", d: `M${x(crash.tick) + 3} ${y(player) - 11}l-9 13h6l-3 9l9 -13h-6z` }),
    ];
  });
  svg.setAttribute("height", `${height}`);
  svg.replaceChildren(...[...grid.flat(), ...lanes, ...arrows, ...marks].flatMap((part) => part || []));
}

/**
 * Only the part that lies in this round, with a head if it arrives there.
 * @param {Point} start
 * @param {Point} end
 * @param {number} width
 */
function arrow(start, end, width) {
  const visible = [LEFT, width].map((edge) => between(start, end, Math.max(0, Math.min((edge - start.x) / (end.x - start.x), 1))));
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const head = shape("path", { class: "head", d: "M0 0l-8 -3v6z", transform: `translate(${end.x} ${end.y}) rotate(${angle})` });
  return [shape("path", { d: through(visible) }), ...(end.x < width ? [head] : [])];
}

/**
 * @param {Point} start
 * @param {Point} end
 * @param {number} part How much of the way it got.
 */
function lostArrow(start, end, part) {
  const stop = between(start, end, part);
  return [shape("path", { d: through([start, stop]) }), shape("path", { class: "cross", d: `M${stop.x - 3} ${stop.y - 3}l6 6m0 -6l-6 6` })];
}

/**
 * @param {Point} start
 * @param {Point} end
 * @param {number} part
 */
function between(start, end, part) {
  return { x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part };
}

/**
 * @param {string} text
 * @param {Point} place
 * @param {string} kind
 */
function label(text, place, kind) {
  return Object.assign(shape("text", { ...place, dy: "0.35em", class: kind }), { textContent: text });
}
