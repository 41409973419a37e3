/** The whole game as a strip, with a column for each round: who scored, and what was wrong. */

import { one } from "/static/js/dom.js";

/**
 * @param {import("./flights.js").Trace} trace
 * @param {import("../arena/timeline.js").Frame[]} frames
 * @param {string[]} team
 */
export function drawOverview({ rounds }, frames, team) {
  /** @type {(test: (player: import("./flights.js").PlayerRound) => unknown) => boolean[]} */
  const anyone = (test) => rounds.map(({ players }) => team.some((player) => test(players[player])));
  const marks = {
    "scored-0": rounds.map((_, round) => frames[round + 1].scorer === 0),
    "scored-1": rounds.map((_, round) => frames[round + 1].scorer === 1),
    split: rounds.map((round) => Boolean(round.cut_off)),
    stopped: anyone(({ down, crash }) => down || crash),
    crashed: anyone(({ crash }) => crash && crash.cause !== "killed"),
    refused: anyone(({ errors }) => errors),
  };
  for (const [name, holds] of Object.entries(marks)) {
    one(`#mark-${name}`).setAttribute("d", holds.map((isSo, round) => (isSo ? `M${round} 0h1v1h-1z` : "")).join(""));
  }
}
