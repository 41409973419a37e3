/** Hints and odds: asking for them, and showing them while the position is still the one that they are about. */

import { one, setAria } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { percentOf } from "../board/cells.js";
import { formatPercent, wordsOf } from "../board/words.js";
import { say } from "./panel.js";

const word = wordsOf("#play-words");

export class Advice {
  #wantsHint = false;
  #wantsOdds = false;
  #isAsking = false;
  /** Counts the changes of position. Marks are none: the solver ignores them. */
  #position = 0;
  #session;
  #field;
  #onUnranked;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/mine-field.js").MineField} field
   * @param {() => void} onUnranked
   */
  constructor(session, field, onUnranked) {
    this.#session = session;
    this.#field = field;
    this.#onUnranked = onUnranked;
  }

  hint() {
    this.#wantsHint = true;
    return this.#ask();
  }

  toggleOdds() {
    this.#wantsOdds = !this.#wantsOdds;
    setAria(one("#chances"), "pressed", this.#wantsOdds);
    this.#field.probabilities = null;
    say("");
    return this.#ask();
  }

  /** Cells have been shovelled. The old odds stay until the new ones come, or the board would flicker. */
  outdate() {
    this.#position++;
    this.#field.highlight();
    say("");
    return this.#ask();
  }

  stop() {
    this.#wantsHint = this.#wantsOdds = false;
    setAria(one("#chances"), "pressed", false);
  }

  async #ask() {
    if (this.#isAsking || !(this.#wantsHint || this.#wantsOdds)) return;
    const session = this.#session;
    this.#isAsking = true;
    try {
      let hint, position;
      while (position !== this.#position) {
        await session.settled;
        if (!(this.#wantsHint || this.#wantsOdds)) return;
        position = this.#position;
        hint = await request("GET", `/minesweepers/${session.game.id}/hint`, { onBusy: () => say(word("busy")) });
        session.game.ranked = false;
        this.#onUnranked();
      }
      this.#show(hint);
    } catch (error) {
      // The game ended or was paused meanwhile.
      if (!(error instanceof Refused && error.status === 409)) throw error;
    } finally {
      this.#isAsking = this.#wantsHint = false;
    }
  }

  /** @param {any} hint */
  #show(hint) {
    if (this.#wantsOdds) this.#field.probabilities = hint.probabilities;
    const sentences = this.#wantsHint ? this.#pointOut(hint) : this.#wantsOdds ? [word("chances")] : [];
    if (sentences.length) say([...sentences, ...(hint.exact ? [] : [word("estimate")])].join(" "));
  }

  /** @param {any} hint */
  #pointOut({ reason, best, probabilities }) {
    const spot = reason?.cell ?? best;
    const count = reason?.numbers.length;
    const blanks = { ...this.#field.placeOf(spot), count, chance: formatPercent(percentOf(probabilities[spot.x][spot.y])) };
    const why = !reason ? "guess" : reason.needs_mine_count ? "by-count" : count === 1 ? "by-number" : "by-numbers";
    this.#field.highlight({ target: spot, ...(reason ? { safe: [spot], numbers: reason.numbers } : { guess: spot }) });
    this.#field.reveal(spot);
    return [word(why, blanks), ...(this.#session.cellAt(spot) === "unknown" ? [] : [word("misflagged")])];
  }
}
