/** Turns taps on picker.html into a play for the API. It knows no rule: the markup holds what is legal. */

import { all, one } from "/static/js/dom.js";

/**
 * @typedef {object} Draft
 * @property {Record<string, string[]>} picks What is chosen in each group, oldest first.
 * @property {Record<string, string>} ballots Each voter's choice.
 * @property {Record<string, unknown>} [heard] What the phones last said, by voter or toggle.
 * @property {Record<string, string[]>} [chosen] What the phones last agreed on, in a play that is no vote.
 * @property {string} [accused] Whose voters are being tapped.
 * @property {{tied: string[], ballots: Record<string, string>}} [runOff] Of an election, with the ballots that tied it.
 */

/**
 * @typedef {object} Extras What roles can add to the play. Each is a group of picks.
 * @property {Record<string, string>} fields The API's field for each.
 * @property {string[]} ofTargets
 * @property {string[]} ofPlay
 * @property {boolean} isNeeded Whether each of the targets' has players of its own, and not a yes or a no.
 */

export class Picker {
  /**
   * @param {HTMLElement} element
   * @param {Draft | undefined} draft One to go on with.
   * @param {() => void} onChange
   */
  constructor(element, draft, onChange) {
    this.element = element;
    /** @type {Draft} */
    this.draft = draft ?? { picks: {}, ballots: {} };
    this.#dropWhatIsGone();
    element.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (!button) return;
      this.#tap(button);
      this.#paint();
      if ("accuse" in button.dataset) element.querySelector(".ballots")?.scrollIntoView({ block: "nearest" });
      onChange();
    });
    this.#paint();
  }

  get isEmpty() {
    return Object.values(this.draft.picks).flat().length + Object.keys(this.draft.ballots).length === 0;
  }

  /** The body of `POST /play`. */
  get play() {
    const { source, action, takes } = this.element.dataset;
    /** @type {Extras} */
    const { fields, ofTargets, ofPlay, isNeeded } = JSON.parse(String(this.element.dataset.extras));
    const picked = (/** @type {string} */ group) => this.draft.picks[group] ?? [];
    const flags = (/** @type {string[]} */ names) => Object.fromEntries(names.map((name) => [fields[name], picked(name).length > 0]));
    const targets = isNeeded
      ? ofTargets.flatMap((name) => picked(name).map((player) => ({ player, ...flags([name]) })))
      : picked("target").map((player) => ({ player, ...flags(ofTargets) }));
    const choice = takes === "votes" ? { votes: votesOf(this.draft.ballots) } : { targets, side: picked("side")[0], card: picked("card")[0] };
    return { source, action, ...choice, ...flags(ofPlay) };
  }

  /** The body of a play that leaves an election to chance. A run-off without ballots is drawn among those who tied. */
  get playByLot() {
    const { ballots, runOff } = this.draft;
    return { ...this.play, votes: votesOf(runOff && this.isEmpty ? runOff.ballots : ballots), byLot: true };
  }

  /**
   * The rules know nothing of an election's run-off: they get only its ballots.
   * @param {string[]} tied
   */
  holdRunOff(tied) {
    Object.assign(this.draft, { runOff: { tied, ballots: this.draft.ballots }, ballots: {}, accused: undefined });
    this.#paint();
    this.element.scrollIntoView({ block: "nearest" });
    one("[data-accuse]:not([hidden])", HTMLElement, this.element).focus({ preventScroll: true });
  }

  /**
   * Takes in what is new from the phones, so that a correction by the game master stands. Returns whether anything was.
   * @param {import("../table/phones.js").Heard} heard
   */
  hear({ ballots, toggles, chosen }) {
    const { draft } = this;
    const isNewChoice = JSON.stringify(chosen) !== JSON.stringify(draft.chosen ?? {});
    if (isNewChoice) {
      for (const group in draft.chosen) delete draft.picks[group];
      Object.assign(draft.picks, chosen);
      draft.chosen = chosen;
      this.#dropWhatIsGone();
    }
    const news = Object.entries({ ...ballots, ...toggles }).filter(([who, said]) => said !== (draft.heard?.[who] ?? false));
    for (const [who, said] of news) {
      if (typeof said === "boolean") draft.picks[who] = said ? ["yes"] : [];
      else if (said && this.#isStanding(said)) draft.ballots[who] = said;
      else delete draft.ballots[who];
    }
    draft.heard = { ...ballots, ...toggles };
    this.#paint();
    return isNewChoice || news.length > 0;
  }

  /** A draft can be older than the markup, and name a player who has left since. */
  #dropWhatIsGone() {
    const { draft } = this;
    /** @type {(selector: string, value?: string) => boolean} */
    const offers = (selector, value) => this.#buttons(selector).some((button) => button.value === value);
    for (const group in draft.picks) draft.picks[group] = draft.picks[group].filter((value) => offers(`[data-pick=${group}]`, value));
    for (const ballots of [draft.ballots, draft.runOff?.ballots ?? {}]) {
      for (const [voter, choice] of Object.entries(ballots)) {
        if (!offers("[data-voter]", voter) || !offers("[data-accuse]", choice)) delete ballots[voter];
      }
    }
    if (!offers("[data-accuse]", draft.accused)) delete draft.accused;
  }

  /** @param {string} player */
  #isStanding(player) {
    return this.draft.runOff?.tied.includes(player) ?? true;
  }

  /** @param {HTMLButtonElement} button */
  #tap({ dataset, value }) {
    const { ballots, accused, runOff } = this.draft;
    if (dataset.pick) this.#pick(dataset.pick, value, Number(dataset.most));
    else if ("accuse" in dataset) this.draft.accused = value;
    else if ("firstRound" in dataset) Object.assign(this.draft, { ballots: runOff?.ballots, runOff: undefined });
    else if (!accused) return;
    else if ("otherVoters" in dataset) for (const voter of this.#undecided()) ballots[voter.value] = accused;
    else if (ballots[value] === accused) delete ballots[value];
    else ballots[value] = accused;
  }

  /**
   * A second tap takes a choice back, and one choice too many replaces the oldest. Nobody is in two groups.
   * @param {string} group
   * @param {string} value
   * @param {number} most
   */
  #pick(group, value, most) {
    const { picks } = this.draft;
    const wasPicked = picks[group]?.includes(value);
    for (const name in picks) picks[name] = picks[name].filter((picked) => picked !== value);
    if (!wasPicked) picks[group] = [...(picks[group] ?? []), value].slice(-most);
  }

  #undecided() {
    const { ballots, accused } = this.draft;
    return this.#buttons("[data-voter]").filter(({ value }) => value !== accused && !ballots[value]);
  }

  #paint() {
    const { picks, ballots, accused } = this.draft;
    const candidates = this.#buttons("[data-accuse]");
    for (const button of this.#buttons("[data-pick]")) {
      press(button, picks[String(button.dataset.pick)]?.includes(button.value));
    }
    for (const button of candidates) {
      press(button, button.value === accused);
      button.hidden = !this.#isStanding(button.value);
    }
    this.element.querySelector(".run-off")?.toggleAttribute("hidden", !this.draft.runOff);
    const arrowTo = (/** @type {string | undefined} */ id) =>
      candidates.filter(({ value }) => value === id).flatMap((button) => ["→ ", one("bdi", HTMLElement, button).cloneNode(true)]);
    this.element.querySelector(".ballots legend b")?.replaceChildren(...arrowTo(accused));
    for (const button of this.#buttons("[data-voter]")) {
      const choice = ballots[button.value];
      press(button, choice !== undefined && choice === accused);
      button.disabled = !accused || button.value === accused;
      button.querySelector("small")?.replaceChildren(...arrowTo(choice));
    }
    for (const button of this.#buttons("[data-other-voters]")) button.disabled = !accused;
  }

  /** @param {string} selector */
  #buttons(selector) {
    return all(selector, HTMLButtonElement, this.element);
  }
}

/** @param {Draft["ballots"]} ballots */
function votesOf(ballots) {
  return Object.entries(ballots).map(([from, choice]) => ({ from, for: choice }));
}

/**
 * @param {HTMLElement} button
 * @param {boolean | undefined} isPressed
 */
function press(button, isPressed) {
  button.setAttribute("aria-pressed", String(Boolean(isPressed)));
}
