/** A match as a list of frames, built from its events. Frame `n` is the field once `n` rounds are resolved. */

/**
 * @typedef {{type: string, player: string, target?: string, caught?: boolean}} Effect
 * @typedef {{winner: number | null, early: boolean}} Ending
 * @typedef {object} Frame
 * @property {Effect[]} effects What led to it.
 * @property {string | null} holder
 * @property {number[]} scores
 * @property {string[]} stances By seat. Frames in which nobody fell or rose share one list.
 * @property {number} leader The side that led last, or -1.
 * @property {number} scorer The side that scored in this round, or -1.
 * @property {number} streak How many rounds in a row that side has scored.
 */

export class Timeline {
  /** @type {Frame[]} */
  frames = [];
  /** @type {Map<string, number>} */
  seats = new Map();
  /** @type {Ending | null} */
  ending = null;

  get last() {
    return Math.max(this.frames.length - 1, 0);
  }

  /** @param {any} event */
  add(event) {
    if (event.type === "started") this.#start(event.players.flat(), event.holder);
    else if (event.type === "resolved") this.#resolve(event);
    else if (event.type === "withdrawn") this.#withdraw(event.players, event.flagLost);
    else if (event.type === "ended") this.ending = event;
  }

  /**
   * @param {string[]} players
   * @param {string} holder
   */
  #start(players, holder) {
    this.seats = new Map(players.map((id, seat) => [id, seat]));
    const [effects, stances] = [[{ type: "started", player: holder }], players.map(() => "READY")];
    this.frames = [{ effects, holder, scores: [0, 0], stances, leader: -1, scorer: -1, streak: 0 }];
  }

  /** @param {Pick<Frame, "effects" | "holder" | "scores">} round */
  #resolve({ effects, holder, scores }) {
    const before = this.frames[this.last];
    const pushes = effects.filter(({ type }) => type === "pushed");
    // Bans come second, so that a pusher who is pushed is banned.
    const stances = this.#changed(before.stances, [
      ...pushes.map(({ target }) => [target ?? "", "ON_GROUND"]),
      ...pushes.map(({ player }) => [player, "BANNED"]),
      ...effects.filter(({ type }) => type === "got-ready").map(({ player }) => [player, "READY"]),
    ]);
    const leader = scores[0] === scores[1] ? before.leader : Number(scores[1] > scores[0]);
    const scorer = scores.findIndex((score, side) => score > before.scores[side]);
    const streak = scorer === before.scorer ? before.streak + 1 : 1;
    this.frames.push({ effects, holder, scores, stances, leader, scorer, streak });
  }

  /**
   * @param {string[]} players
   * @param {boolean} flagLost
   */
  #withdraw(players, flagLost) {
    const frame = this.frames[this.last];
    this.frames[this.last] = {
      ...frame,
      effects: [...frame.effects, ...players.map((player) => ({ type: "withdrawn", player }))],
      holder: flagLost ? null : frame.holder,
      stances: this.#changed(frame.stances, players.map((player) => [player, "UNKNOWN"])),
    };
  }

  /**
   * @param {string[]} stances
   * @param {string[][]} changes Players and their new stances.
   */
  #changed(stances, changes) {
    const after = changes.length ? [...stances] : stances;
    for (const [player, stance] of changes) {
      const seat = this.seats.get(player);
      if (seat !== undefined && after[seat] !== "UNKNOWN") after[seat] = stance;
    }
    return after;
  }
}
