/** Showing one frame of a match. None of it takes longer for a longer match. */

import { all, one } from "/static/js/dom.js";
import { line, remarksOn, sentence } from "./commentary.js";
import { animate, through } from "./field.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

const CHART_POINTS = 300;
const MOST_LINES = 16;
const STREAK = 10;

/**
 * @param {Timeline} timeline
 * @param {number} at
 */
export function showScore({ frames, last }, at) {
  one("#round").textContent = `${at}`;
  all("[data-score]").forEach((score, side) => (score.textContent = `${frames[at].scores[side]}`));
  const top = Math.max(...frames[last].scores, 1);
  const count = Math.min(at, CHART_POINTS);
  const rounds = Array.from({ length: count + 1 }, (_, step) => Math.round((step * at) / (count || 1)));
  all("#chart path").forEach((path, side) => {
    const points = rounds.map((n) => ({ x: (1000 * n) / (last || 1), y: 96 - (92 * frames[n].scores[side]) / top }));
    path.setAttribute("d", through(points));
  });
}

/**
 * @param {Timeline} timeline
 * @param {number} at
 * @param {number} millis How long the round's animation may take.
 */
export function showField({ frames }, at, millis) {
  const { stances, holder, effects } = frames[at];
  all("[data-player]").forEach((player, seat) => {
    player.dataset.stance = stances[seat];
    player.toggleAttribute("data-holder", player.dataset.player === holder);
  });
  one("#pitch").classList.toggle("held", Boolean(holder));
  animate(effects, millis);

  const lines = [];
  for (let n = at; n >= Math.max(0, at - STREAK * MOST_LINES) && lines.length < MOST_LINES; n--) {
    const { effects, leader, scorer, streak } = frames[n];
    const remarks = remarksOn(effects);
    if (scorer >= 0 && streak % STREAK === 0) remarks.push({ type: "streak", team: scorer, count: streak });
    if (n > 0 && leader !== frames[n - 1].leader) remarks.push({ type: "lead", team: leader });
    lines.push(...remarks.reverse().map((remark) => line(remark, n - 1)));
  }
  one("#commentary").replaceChildren(...lines);
}

/** @param {import("./timeline.js").Ending | null} ending */
export function showVerdict(ending) {
  const verdict = one("#verdict");
  if (!ending) verdict.replaceChildren();
  else if (!verdict.hasChildNodes()) {
    const { winner, early } = ending;
    verdict.append(sentence(winner === null ? { type: early ? "void" : "draw" } : { type: early ? "forfeit" : "won", team: winner }));
    verdict.append(...all("#sequel", HTMLTemplateElement).map(({ content }) => content.cloneNode(true)));
  }
}
