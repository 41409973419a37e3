/** The messages that are in the air during a round. */

/**
 * @typedef {{tick: number, cause: string, detail: string}} Crash
 * @typedef {object} PlayerRound
 * @property {string} [action]
 * @property {string} [target]
 * @property {number} [tick]
 * @property {string} [outcome]
 * @property {string} [other]
 * @property {string[]} [errors]
 * @property {string} [stderr]
 * @property {Crash} [crash]
 * @property {boolean} [down]
 * @property {boolean} [restarted]
 * @typedef {[string, string, number, number | null, number[], string | null]} Message
 * @typedef {{players: Record<string, PlayerRound>, messages?: Message[], cut_off?: number[]}} Round
 * @typedef {{ticks: number, rounds: Round[], bodies: string[]}} Trace
 * @typedef {object} Flight One copy of a message. Its ticks count from this round's first, so they can lie outside it.
 * @property {string} from
 * @property {string} to
 * @property {number} sent
 * @property {number | null} arrived
 * @property {string} fate prompt, late, twice, dropped, cut, down or unfinished.
 * @property {string} body
 */

// A straggler takes a round and two ticks, which is three rounds where each has one tick.
const ROUNDS_IN_THE_AIR = 3;

/**
 * @param {Trace} trace
 * @param {number} round
 * @param {string[]} team
 */
export function flightsOf({ ticks, rounds, bodies }, round, team) {
  /** @type {Flight[]} */
  const flights = [];
  for (let back = Math.min(round, ROUNDS_IN_THE_AIR); back >= 0; back--) {
    for (const [from, to, tick, body, delays, loss] of rounds[round - back].messages ?? []) {
      if (!team.includes(from)) continue;
      const message = { from, to, sent: tick - back * ticks, body: body === null ? "…" : bodies[body] };
      if (!delays.length && !back) flights.push({ ...message, arrived: null, fate: loss ?? "unfinished" });
      delays.forEach((delay, copy) => {
        const arrived = message.sent + delay;
        if (arrived >= 0) flights.push({ ...message, arrived, fate: copy ? "twice" : delay > 1 ? "late" : "prompt" });
      });
    }
  }
  return flights;
}
