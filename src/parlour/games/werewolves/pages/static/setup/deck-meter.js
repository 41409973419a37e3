/** `<deck-meter>`, from setup/deck-meter.html. */

import { asUser } from "/static/js/account.js";
import { all, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";

/** @typedef {{roles: string[], spareCards: string[], actorCards?: string[], options?: unknown}} DeckToTry */
/** @typedef {{villagers: number, others: number, werewolves: number}} Shares */

/** Long enough for a run of taps to end. */
const PAUSE_MS = 350;
/** A side is favoured when it wins this many times as often as the other. */
const FAVOURED = 1.5;
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

export class DeckMeter extends HTMLElement {
  /** Both as JSON, which is easy to compare. */
  #wanted = "null";
  #shown = "null";
  #isAsking = false;
  #timer = 0;

  constructor() {
    super();
    new ResizeObserver(() => this.#catchUp()).observe(this); // it gets a size when its step opens
  }

  /** @param {DeckToTry | null} deck Null while it is not one that can be played. */
  set deck(deck) {
    this.#wanted = JSON.stringify(deck);
    clearTimeout(this.#timer);
    if (this.#wanted === this.#shown) return;
    this.#shown = "";
    if (deck) {
      this.#say("playing");
      this.#timer = setTimeout(() => this.#catchUp(), PAUSE_MS);
    } else this.#show("idle", null);
  }

  /** One question at a time, and none from a step that is not open: each costs the server a second or so. */
  async #catchUp() {
    if (this.#isAsking || !this.offsetParent) return;
    this.#isAsking = true;
    try {
      while (this.#wanted !== this.#shown) {
        const asked = this.#wanted;
        const shares = await estimate(JSON.parse(asked));
        if (asked === this.#wanted) this.#show(shares ? verdict(shares) : "failed", shares);
      }
    } finally {
      this.#isAsking = false;
    }
  }

  /**
   * @param {string} state
   * @param {Shares | null} shares
   */
  #show(state, shares) {
    this.#shown = this.#wanted;
    this.#say(state);
    for (const camp of /** @type {const} */ (["villagers", "others", "werewolves"])) {
      one(`.bar [data-camp=${camp}]`, HTMLElement, this).style.setProperty("--share", String(100 * (shares?.[camp] ?? 0)));
      one(`[data-camp=${camp}] dd`, HTMLElement, this).textContent = shares ? percent.format(shares[camp]) : "–";
    }
  }

  /** @param {string} state */
  #say(state) {
    this.dataset.state = state;
    for (const words of all("[data-when]", HTMLElement, this)) words.hidden = words.dataset.when !== state;
  }
}

/**
 * @param {DeckToTry} deck
 * @returns {Promise<Shares | null>} Null if the server refuses, which must not get in the way of dealing.
 */
async function estimate(deck) {
  try {
    const { games, wins } = await asUser("POST", "/werewolves/decks/estimate", { body: deck });
    const others = games - wins.villagers - wins.werewolves;
    return { villagers: wins.villagers / games, others: others / games, werewolves: wins.werewolves / games };
  } catch (error) {
    if (error instanceof Refused) return null;
    throw error;
  }
}

/** @param {Shares} shares */
function verdict({ villagers, others, werewolves }) {
  if (others > Math.max(villagers, werewolves)) return "others";
  if (villagers > werewolves * FAVOURED) return "villagers";
  return werewolves > villagers * FAVOURED ? "werewolves" : "even";
}

customElements.define("deck-meter", DeckMeter);
