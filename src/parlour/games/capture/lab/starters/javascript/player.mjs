/**
 * One player. The lab starts this once for each member of your team.
 *
 * The first player observes and tells his mates who has the flag. If an opponent has it, they all push
 * him, which is three pushes too many. Otherwise they catch.
 */

import { createInterface } from "node:readline";

/**
 * @typedef {{me: string, mates: string[], opponents: string[], rounds: number, ticks: number, seed: number, restarted: boolean}} Start
 * @typedef {{player: string, state: string, hasFlag: boolean}} Seen
 * @typedef {{round: number, tick: number, state: string, hasFlag: boolean, acted: boolean, inbox: {from: string, body: any}[], seen: Seen[]}} Tick
 * @typedef {{action?: string, target?: string, send?: {to: string, body: any}[]}} Answer
 */

// Standard output is for answers alone. What goes to standard error is in the replay.
const log = console.error;

class Player {
  /** @param {Start} start */
  constructor(start) {
    this.mates = start.mates;
    this.opponents = start.opponents;
    this.lastTick = start.ticks - 1;
    this.observes = start.mates.every((mate) => start.me < mate);
    this.holder = null;
  }

  /**
   * @param {Tick} line
   * @returns {Answer}
   */
  tick(line) {
    if (line.tick === 0) this.holder = null;
    for (const message of line.inbox) this.holder = message.body.holder;

    if (this.observes && line.seen.length > 0) {
      const holder = line.seen.find((seen) => seen.hasFlag)?.player ?? null;
      log(`round ${line.round}: ${holder} has the flag`);
      return { send: this.mates.map((mate) => ({ to: mate, body: { holder } })) };
    }
    if (line.acted) return {};
    if (line.state !== "READY") return { action: "GETREADY" };
    if (this.observes) return { action: "OBSERVE" };
    if (this.opponents.includes(this.holder)) return { action: "PUSH", target: this.holder };
    return line.tick === this.lastTick ? { action: "CATCH" } : {};
  }
}

let player;
for await (const text of createInterface({ input: process.stdin })) {
  const line = JSON.parse(text);
  for (const error of line.errors ?? []) log(error);
  if (line.type === "start") player = new Player(line);
  console.log(JSON.stringify(line.type === "tick" ? player.tick(line) : {}));
}
