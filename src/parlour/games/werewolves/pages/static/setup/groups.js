/** `<village-groups>`, from setup/groups.html. It fires `edit` when its user changes its `value`. */

import { all } from "/static/js/dom.js";
import { anyHolds, say } from "/static/js/sentences.js";
import { tidied } from "./names.js";

/**
 * @typedef {object} Groups
 * @property {string[]} names As they were typed.
 * @property {[string, number][]} placed Players, each with his group's index. The others go by their half of the table.
 */

export class VillageGroups extends HTMLElement {
  #fields = all("input", HTMLInputElement, this);
  #lists = all(".members", HTMLElement, this);
  /** @type {Groups} */
  value = { names: [], placed: [] };
  /** @type {string[]} */
  #players = [];

  constructor() {
    super();
    this.addEventListener("input", () => this.#edit({ names: this.#fields.map(({ value }) => value) }));
    this.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      const moved = target.value;
      this.#edit({ placed: this.#places.map((place, seat) => [this.#players[seat], this.#players[seat] === moved ? 1 - place : place]) });
      all("button", HTMLButtonElement, this).find(({ value }) => value === moved)?.focus();
    });
  }

  /**
   * @param {Groups} value
   * @param {string[]} players By seat. None where the deck needs no groups.
   */
  show(value, players) {
    this.value = value;
    this.#players = players;
    this.hidden = players.length === 0;
    for (const [group, list] of this.#lists.entries()) {
      const members = players.filter((_, seat) => this.#places[seat] === group);
      this.#fields[group].value = value.names[group] ?? "";
      if (JSON.stringify(members) === list.dataset.shown) continue; // or a button would be replaced under the finger
      list.dataset.shown = JSON.stringify(members);
      list.replaceChildren(...members.map((name) => Object.assign(document.createElement("button"), { value: name, textContent: name, dir: "auto" })));
    }
    say(this, this.#faults);
  }

  /** The name of each seat's group, as the API takes them. */
  get bySeat() {
    return this.#places.map((place) => this.#names[place]);
  }

  get isValid() {
    return this.#players.length === 0 || !anyHolds(this.#faults);
  }

  get #names() {
    return this.#fields.map((field) => tidied(field.value) || field.placeholder);
  }

  get #places() {
    const placed = new Map(this.value.placed);
    return this.#players.map((name, seat) => placed.get(name) ?? Number(seat >= this.#players.length / 2));
  }

  get #faults() {
    const [first, second] = this.#names.map((name) => name.toLowerCase());
    return { sameName: first === second, tooSmall: this.#lists.some((list) => list.children.length < 2) };
  }

  /** @param {Partial<Groups>} change */
  #edit(change) {
    this.show({ ...this.value, ...change }, this.#players);
    this.dispatchEvent(new Event("edit"));
  }
}

customElements.define("village-groups", VillageGroups);
