/** `<deck-builder>`, from setup/deck-builder.html. It fires `edit` when its user changes its `value`. */

import { all, one, setAria } from "/static/js/dom.js";
import { anyHolds, say, stamp } from "/static/js/sentences.js";
import { unlessBusy } from "/static/js/taps.js";
import { asUser } from "../account.js";
import { classicCards, countOf, fitted, resized, without } from "./deck.js";
import { DeckMeter } from "./deck-meter.js";

/** @import { Deck } from "./deck.js" */

export class DeckBuilder extends HTMLElement {
  /** @type {Deck} */
  #deck = { players: 0, cards: [], spares: [] };
  #spareCount = 2;
  /** @type {unknown} The house rules that the meter's bots play by, from the next `value` on. */
  options;
  #rows = new Map(all("[data-role]", HTMLElement, this).map((row) => [row.dataset.role ?? "", row]));

  constructor() {
    super();
    for (const [role, row] of this.#rows) {
      for (const button of all("[data-add]", HTMLElement, row)) {
        button.addEventListener("click", () => {
          if (button.getAttribute("aria-disabled") === "true") return;
          const { top } = button.getBoundingClientRect();
          this.#add(role, Number(button.dataset.add));
          // What is above may have grown, and the button must stay under the finger.
          scrollBy(0, button.getBoundingClientRect().top - top);
        });
      }
    }
    this.#find("[data-suggest=classic]").addEventListener("click", () => this.#edit({ cards: classicCards(this.#deck.players) }));
    const surprise = this.#find("[data-suggest=surprise]");
    surprise.addEventListener("click", () => unlessBusy(surprise, () => this.#surprise()));
    this.addEventListener("change", () => this.#edit({ spares: this.#spareMenus.map((menu) => menu.value) }));
  }

  /** @returns {Deck} */
  get value() {
    return this.#deck;
  }

  set value(deck) {
    const spares = Array.from({ length: this.#spareCount }, (_, index) => deck.spares[index] ?? "villager");
    this.#deck = { ...deck, spares: deck.cards.includes("thief") ? spares : [] };
    this.#render();
  }

  /** @param {number} count Without a deck yet, this makes the classic one. */
  set players(count) {
    this.value = resized(this.#deck, count);
  }

  /** @param {number} count The house rule `roles.thief.additionalCardsCount`. */
  set spareCount(count) {
    this.#spareCount = count;
    this.value = this.#deck;
  }

  get isValid() {
    return !anyHolds(this.#faults);
  }

  /** Which decks there can be. */
  get bounds() {
    const roles = new Map([...this.#rows].map(([role, row]) => [role, { most: this.#most(role), step: Number(row.dataset.step) }]));
    const spares = all("option", HTMLOptionElement, one("[data-spare]", HTMLTemplateElement, this).content).map(({ value }) => value);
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
    const { players, cards, spares } = this.#deck;
    const overdrawn = [...new Set(spares)].filter((role) => countOf([...cards, ...spares], role) > this.#most(role));
    return {
      missing: players - cards.length,
      extra: cards.length - players,
      noWolf: this.#wolves === 0,
      noVillager: this.#wolves === cards.length,
      spareTwice: overdrawn.map((role) => this.nameOf(role)),
    };
  }

  get #spareMenus() {
    return all(".spares select", HTMLSelectElement, this);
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
    if (players === this.#deck.players && `${cards}` === `${this.#deck.cards}`) this.#edit({ cards: roles, spares: [] });
  }

  /** @param {Partial<Deck>} change */
  #edit(change) {
    this.value = { ...this.#deck, ...change };
    this.dispatchEvent(new Event("edit"));
  }

  #render() {
    const { players, cards, spares } = this.#deck;
    const good = { ready: cards.length, wolves: this.#wolves, lopsided: this.#wolves * 2 >= players };
    say(this, this.isValid ? good : this.#faults);
    one("deck-meter", DeckMeter, this).deck = this.isValid ? { roles: cards, spareCards: spares, options: this.options } : null;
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
    if (this.#spareMenus.length !== spares.length) {
      const template = one("[data-spare]", HTMLTemplateElement, this);
      this.#find(".spares").replaceChildren(...spares.map((_, index) => stamp(template, String(index + 1))));
    }
    this.#spareMenus.forEach((menu, index) => (menu.value = spares[index]));
  }

  /** @param {string} selector */
  #find(selector) {
    return one(selector, HTMLElement, this);
  }
}

customElements.define("deck-builder", DeckBuilder);
