/** The lab's side of a replay: what one team did, sent and logged in the round that the field shows. */

import { all, on, one, setAria } from "/static/js/dom.js";
import { stamp } from "/static/js/sentences.js";
import { go, timeline } from "../arena/match.js";
import { drawDiagram } from "./diagram.js";
import { flightsOf } from "./flights.js";
import { drawOverview } from "./overview.js";

const MOST_ROWS = 200;

/**
 * @param {import("./flights.js").Trace} trace
 * @param {string[][]} teams
 */
export function showTrace(trace, teams) {
  const filter = one("#filter", HTMLInputElement);
  let [side, round] = [0, 0];

  function draw() {
    const [team, notes] = [teams[side], trace.rounds[round]];
    const words = filter.value.toLowerCase().split(" ");
    const flights = flightsOf(trace, round, team).filter(({ from, to, body }) =>
      words.every((word) => `${from} ${to} ${body}`.toLowerCase().includes(word)),
    );
    const cutOff = team.filter((_, number) => notes.cut_off?.includes(number));
    one("#traced-round").textContent = `${round}`;
    one("#cursor").setAttribute("x", `${round}`);
    one("#partition").replaceChildren(...(cutOff.length ? [phrase("partition", cutOff.join(", "))] : []));
    drawDiagram(one("#diagram", SVGSVGElement), team, notes, flights, trace.ticks);
    one("#players").replaceChildren(...team.map((player) => playerItem(player, notes.players[player])));
    one("#flight-count").textContent = `${flights.length}`;
    one("#flights").replaceChildren(...flights.slice(0, MOST_ROWS).map((flight) => flightRow(flight, round, trace.ticks)));
    one("#more-flights").hidden = flights.length <= MOST_ROWS;
  }

  /** @param {number} chosen */
  function choose(chosen) {
    side = chosen;
    all("[data-traced]").forEach((button, number) => setAria(button, "pressed", number === side));
    all("[data-of-side]").forEach((part) => (part.hidden = part.dataset.ofSide !== `${side}`));
    drawOverview(trace, timeline.frames, teams[side]);
    draw();
  }

  // Frame n shows what came of round n - 1, and the kick-off has round 0 before it.
  one(".match").addEventListener("frame", (event) => {
    round = Math.max(/** @type {CustomEvent<number>} */ (event).detail - 1, 0);
    draw();
  });
  on("click", "[data-traced]", (button) => choose(Number(button.dataset.traced)));
  on("click", "[data-go]", (button) => go("paused", Number(button.dataset.go) + 1));
  on("click", "#strip", (strip, { clientX }) => {
    const { left, width } = strip.getBoundingClientRect();
    go("paused", 1 + Math.floor(((clientX - left) / width) * trace.rounds.length));
  });
  filter.addEventListener("input", draw);
  // These keys are for what has the focus here, and not for the match.
  one("#trace").addEventListener("keydown", (event) => {
    if (event.target === filter || event.key === " ") event.stopPropagation();
  });
  addEventListener("resize", draw);
  choose(0);
}

/**
 * @param {string} name
 * @param {string} [text]
 */
function phrase(name, text) {
  return stamp(one(`#trace-${name}`, HTMLTemplateElement), text);
}

/**
 * @param {string} player
 * @param {import("./flights.js").PlayerRound} notes
 */
function playerItem(player, { action, target, outcome, other, errors = [], stderr, crash, down, restarted }) {
  const item = phrase("player", player);
  one("code", HTMLElement, item).textContent = action ? [action, target].join(" ") : "—";
  const remarks = [
    restarted && phrase("restarted"),
    outcome ? phrase(`outcome-${outcome}`, other) : down ? phrase("stopped") : !crash && phrase("no-action"),
    ...errors.map((error) => phrase("refused", error)),
    crash && (crash.cause === "killed" ? phrase("killed", `${crash.tick}`) : phrase("crashed", crash.detail)),
    stderr && phrase("stderr", stderr.trimEnd()),
  ];
  one("div", HTMLElement, item).append(...remarks.flatMap((remark) => remark || []));
  return item;
}

/**
 * @param {import("./flights.js").Flight} flight
 * @param {number} round
 * @param {number} ticks
 */
function flightRow({ from, to, sent, arrived, fate, body }, round, ticks) {
  /** @param {number} tick */
  const time = (tick) => `${round + Math.floor(tick / ticks)}:${tick - Math.floor(tick / ticks) * ticks}`;
  const row = document.createElement("tr");
  const cells = [`${from} → ${to}`, time(sent), arrived === null ? "" : time(arrived), phrase(`fate-${fate}`), body];
  for (const content of cells) row.insertCell().append(content);
  return row;
}
