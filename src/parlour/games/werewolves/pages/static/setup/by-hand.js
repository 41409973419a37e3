/** Noting who holds which card, when real ones were dealt. */

import { all, one } from "/static/js/dom.js";
import { say, stamp } from "/static/js/sentences.js";
import { without } from "./deck.js";

const list = one("#holders");
const menus = () => all("select", HTMLSelectElement, list);

/** The role that is noted for each seat, or "". */
export function notedCards() {
  return menus().map((menu) => menu.value);
}

/**
 * Each seat's card, or null while there is a doubt.
 * @param {string[]} cards The deck.
 */
export function heldCards(cards) {
  const left = without(cards, notedCards());
  return new Set(left).size > 1 ? null : notedCards().map((role) => role || left[0]);
}

/**
 * @param {string[]} names
 * @param {string[]} cards
 * @param {Map<string, string>} noted By name. What the deck no longer has is forgotten.
 * @param {(role: string) => string} nameOf
 */
export function showHolders(names, cards, noted, nameOf) {
  const roles = [...new Set(cards)].sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  list.replaceChildren(...names.map((name) => stamp(one("#holder", HTMLTemplateElement), name)));
  for (const [seat, menu] of menus().entries()) {
    const role = noted.get(names[seat]) ?? "";
    menu.append(new Option("", ""), ...roles.map((card) => new Option(nameOf(card), card)));
    if (without(cards, notedCards()).includes(role)) menu.value = role;
  }
  showWhatIsLeft(cards, nameOf);
}

/**
 * @param {string[]} cards
 * @param {(role: string) => string} nameOf
 */
export function showWhatIsLeft(cards, nameOf) {
  const left = [...new Set(without(cards, notedCards()))];
  for (const menu of menus()) {
    const [unknown, ...roles] = menu.options;
    unknown.text = left.length === 1 && !menu.value ? nameOf(left[0]) : (menu.dataset.unknown ?? "");
    for (const option of roles) option.disabled = !option.selected && !left.includes(option.value);
  }
  say(one("#unclaimed"), { left: left.length > 1 && left.map(nameOf) });
  one("#start", HTMLButtonElement).disabled = left.length > 1;
}
