/** `<deck-builder>`, from setup/deck-builder.html. It fires `edit` when its user changes its `value` or its `houseCards`. */

import { asUser } from "/static/js/account.js";
import { all, one, setAria } from "/static/js/dom.js";
import { anyHolds, say, stamp } from "/static/js/sentences.js";
import { unlessBusy } from "/static/js/taps.js";
import { SPARES_OF, additionalCards, classicCards, countOf, everyCard, fitted, houseCardKey, resized, without } from "./deck.js";
import { DeckMeter } from "./deck-meter.js";
import { Spares } from "./spares.js";

/** @import { Deck, HouseCard } from "./deck.js" */

export class DeckBuilder extends HTMLElement {
  /** @type {Deck} */
  #deck = { players: 0, cards: [], spares: [] };
  /** @type {HouseCard[]} */
  #houseCards = [];
  /** @type {unknown} The house rules that the meter's bots play by, from the next `value` on. */
  options;
  #rows = this.#readRows();
  #spares = new Map(Object.keys(SPARES_OF).map((holder) => [holder, new Spares(this.#find(`[data-role=${holder}]`))]));

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-add]");
      if (!button || button.getAttribute("aria-disabled") === "true") return;
      const { top } = button.getBoundingClientRect();
      this.#add(String(button.closest("li")?.dataset.role), Number(button.getAttribute("data-add")));
      // What is above may have grown, and the button must stay under the finger.
      scrollBy(0, button.getBoundingClientRect().top - top);
    });
    this.#find("[data-suggest=classic]").addEventListener("click", () => this.#edit({ cards: classicCards(this.#deck.players) }));
    const surprise = this.#find("[data-suggest=surprise]");
    surprise.addEventListener("click", () => unlessBusy(surprise, () => this.#surprise()));
    this.addEventListener("change", () => {
      this.#edit(Object.fromEntries([...this.#spares].map(([holder, menus]) => [SPARES_OF[holder], menus.chosen])));
    });
  }

  /** @returns {Deck} */
  get value() {
    return this.#deck;
  }

  set value(deck) {
    const known = deck.cards.filter((card) => this.#rows.has(card));
    this.#deck = { ...deck, cards: fitted(known, deck.cards.length) };
    for (const [holder, menus] of this.#spares) {
      const [field, taken] = [SPARES_OF[holder], everyCard(this.#deck)];
      const isFree = (/** @type {string} */ role) => countOf(taken, role) < this.#most(role);
      this.#deck[field] = known.includes(holder) ? menus.completed(deck[field] ?? [], isFree) : [];
    }
    this.#render();
  }

  get houseCards() {
    return this.#houseCards;
  }

  /** Those that a deck may hold, from the next `value` on. */
  set houseCards(cards) {
    if (cards === this.#houseCards) return;
    this.#houseCards = cards;
    const rows = cards.map((card) => {
      const row = stamp(one("[data-house-row]", HTMLTemplateElement, this), card.name);
      Object.assign(row.dataset, { role: houseCardKey(card), side: card.side });
      one(".text", HTMLElement, row).textContent = card.text;
      for (const badge of all("[data-if-side]", HTMLElement, row)) badge.hidden = badge.dataset.ifSide !== card.side;
      one("[data-if-called]", HTMLElement, row).hidden = !card.callAfter;
      return row;
    });
    this.#find("[data-house-cards]").replaceChildren(...rows);
    this.#rows = this.#readRows();
  }

  /**
   * A new house card goes into the deck at once. Plain villagers take the places of a deleted one.
   * @param {HouseCard | undefined} old
   * @param {HouseCard | undefined} card
   */
  replaceHouseCard(old, card) {
    const changed = old ? this.#houseCards.map((one) => (one === old ? card : one)) : [...this.#houseCards, card];
    this.houseCards = changed.filter((one) => one !== undefined);
    const key = card ? houseCardKey(card) : "villager";
    if (old) this.#edit({ cards: this.#deck.cards.map((held) => (held === houseCardKey(old) ? key : held)) });
    else this.#add(key, 1);
  }

  /** Whether the deck splits the village in two. */
  get needsGroups() {
    return this.#deck.cards.some((card) => this.#rows.get(card)?.hasAttribute("data-needs-groups"));
  }

  /** @param {number} count Without a deck yet, this makes the classic one. */
  set players(count) {
    this.value = resized(this.#deck, count);
  }

  /** @param {number} count The house rule `roles.thief.additionalCardsCount`, from the next `value` on. */
  set spareCount(count) {
    Object.assign(this.#spares.get("thief") ?? {}, { count });
  }

  get isValid() {
    return !anyHolds(this.#faults);
  }

  /** Which decks there can be. */
  get bounds() {
    const own = this.#houseCards.map(houseCardKey);
    const rows = [...this.#rows].filter(([card]) => !own.includes(card));
    const roles = new Map(rows.map(([role, row]) => [role, { most: this.#most(role), step: Number(row.dataset.step) }]));
    const spares = new Map([...this.#spares].map(([holder, { allowed }]) => [holder, allowed]));
    return { roles, spares, mostCards: this.#most("villager") };
  }

  /** @param {string} role */
  nameOf(role) {
    return one(".name", HTMLElement, this.#rows.get(role)).textContent ?? "";
  }

  /**
   * The items of a `<ul class="hand">` that shows these cards.
   * @param {string[]} cards
   */
  picture(cards) {
    const held = [...this.#rows].filter(([role]) => cards.includes(role));
    return held.map(([role, row]) => {
      const [item, count] = [document.createElement("li"), countOf(cards, role)];
      const times = count > Number(row.dataset.step) ? ` ×\u00a0${count}` : ""; // a family's name has its number
      item.append(one("img", HTMLElement, row).cloneNode(), this.nameOf(role) + times);
      return item;
    });
  }

  get #wolves() {
    return this.#deck.cards.filter((role) => this.#rows.get(role)?.dataset.side === "werewolves").length;
  }

  get #faults() {
    const { players, cards } = this.#deck;
    const spares = new Set(additionalCards(this.#deck).map(({ role }) => role));
    const overdrawn = [...spares].filter((role) => countOf(everyCard(this.#deck), role) > this.#most(role));
    return {
      missing: players - cards.length,
      extra: cards.length - players,
      noWolf: this.#wolves === 0,
      noVillager: this.#wolves === cards.length,
      spareTwice: overdrawn.map((role) => this.nameOf(role)),
    };
  }

  #readRows() {
    return new Map(all("[data-role]", HTMLElement, this).map((row) => [row.dataset.role ?? "", row]));
  }

  /** @param {string} role */
  #most(role) {
    return Number(this.#rows.get(role)?.dataset.most);
  }

  /**
   * A family comes and goes whole. A role takes a plain villager's place in a full deck, and gives it back.
   * @param {string} role
   * @param {number} direction
   */
  #add(role, direction) {
    const { cards, players } = this.#deck;
    const moved = Array(Number(this.#rows.get(role)?.dataset.step)).fill(role);
    const changed = direction > 0 ? [...cards, ...moved] : without(cards, moved);
    // Villagers come or go only so far as the deck would otherwise be further from a card each.
    const [, size] = [cards.length, changed.length, players].sort((a, b) => a - b);
    this.#edit({ cards: role === "villager" ? changed : fitted(changed, size) });
  }

  /** Bots try several decks, which takes a moment. A change made meanwhile is kept. */
  async #surprise() {
    const { players, cards } = this.#deck;
    /** @type {{roles: string[]}} */
    const { roles } = await asUser("GET", `/werewolves/decks/balanced?players=${players}`);
    if (players === this.#deck.players && `${cards}` === `${this.#deck.cards}`) this.#edit({ cards: roles, spares: [], actorCards: [] });
  }

  /** @param {Partial<Deck>} change */
  #edit(change) {
    this.value = { ...this.#deck, ...change };
    this.dispatchEvent(new Event("edit"));
  }

  #render() {
    const { players, cards, spares, actorCards } = this.#deck;
    const good = { ready: cards.length, wolves: this.#wolves, lopsided: this.#wolves * 2 >= players };
    say(this, this.isValid ? good : this.#faults);
    // Bots can't read a house card, so they play it as a plain card of its side.
    const plain = new Map(this.#houseCards.map((card) => [houseCardKey(card), card.side === "werewolves" ? "werewolf" : "villager"]));
    const roles = cards.map((card) => plain.get(card) ?? card);
    one("deck-meter", DeckMeter, this).deck = this.isValid ? { roles, spareCards: spares, actorCards, options: this.options } : null;
    this.#find(".hand").replaceChildren(...this.picture(cards));
    for (const [role, row] of this.#rows) {
      const count = countOf(cards, role);
      row.classList.toggle("held", count > 0);
      one(".count", HTMLElement, row).textContent = String(count);
      // Not `disabled`, which would drop the keyboard's focus.
      setAria(one("[data-add='-1']", HTMLElement, row), "disabled", count === 0);
      setAria(one("[data-add='1']", HTMLElement, row), "disabled", count >= this.#most(role));
    }
    for (const advice of all("[data-best-from]", HTMLElement, this)) advice.hidden = players >= Number(advice.dataset.bestFrom);
    for (const [holder, menus] of this.#spares) menus.show(this.#deck[SPARES_OF[holder]] ?? []);
  }

  /** @param {string} selector */
  #find(selector) {
    return one(selector, HTMLElement, this);
  }
}

customElements.define("deck-builder", DeckBuilder);
