/** The menus with which a role's row of the deck builder chooses its spare cards. */

import { all, one } from "/static/js/dom.js";
import { stamp } from "/static/js/sentences.js";

export class Spares {
  /** @param {HTMLElement} row */
  constructor(row) {
    this.list = one(".spares", HTMLElement, row);
    this.template = one("template", HTMLTemplateElement, row);
    /** @type {{fewest: number, most: number, start: number, usual: string[]}} */
    this.rule = JSON.parse(String(this.template.dataset.rule));
    this.allowed = all("option", HTMLOptionElement, this.template.content).map(({ value }) => value).filter(Boolean);
  }

  /** @param {number} count For a role whose number of cards is a house rule. */
  set count(count) {
    Object.assign(this.rule, { fewest: count, most: count, start: count });
  }

  get chosen() {
    return this.#menus.map(({ value }) => value).filter(Boolean);
  }

  /**
   * As many cards as the role needs: these, or else its usual ones.
   * @param {string[]} cards
   * @param {(role: string) => boolean} isFree
   */
  completed(cards, isFree) {
    const { fewest, most, start, usual } = this.rule;
    const count = cards.length ? Math.min(Math.max(cards.length, fewest), most) : start;
    // If every usual card is taken, one that clashes at least has a menu in which to change it.
    const filled = [...cards, ...usual.filter(isFree)].slice(0, count);
    return filled.length ? filled : usual.slice(0, fewest);
  }

  /** @param {string[]} cards None while the role is not in the deck. */
  show(cards) {
    const count = cards.length && Math.min(cards.length + 1, this.rule.most);
    while (this.#menus.length < count) this.list.append(stamp(this.template, String(this.#menus.length + 1)));
    while (this.#menus.length > count) this.list.lastElementChild?.remove();
    this.#menus.forEach((menu, index) => {
      menu.value = cards[index] ?? "";
      for (const none of all("[value='']", HTMLOptionElement, menu)) none.disabled = index < cards.length && cards.length <= this.rule.fewest;
    });
  }

  get #menus() {
    return all("select", HTMLSelectElement, this.list);
  }
}
