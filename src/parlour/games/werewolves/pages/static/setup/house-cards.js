/** The editor of setup/house-cards.html. */

import { on, one } from "/static/js/dom.js";
import { anyHolds, say } from "/static/js/sentences.js";
import { houseCardKey } from "./deck.js";
import { DeckBuilder } from "./deck-builder.js";
import { nameFaults, tidied } from "./names.js";

/** @import { HouseCard } from "./deck.js" */

const builder = one("deck-builder", DeckBuilder);
const sheet = one("#house-card", HTMLDialogElement);
const form = one("#house-card-form", HTMLFormElement);
const nameField = one("[name=cardName]", HTMLInputElement, form);
const textField = one("[name=text]", HTMLTextAreaElement, form);
const sideMenu = one("[name=side]", HTMLSelectElement, form);
const callMenu = one("[name=callAfter]", HTMLSelectElement, form);

/** @type {HouseCard | undefined} */
let edited;

/** @param {string[]} names */
const faultsOf = (names) => nameFaults(names, { fewest: 0, most: builder.bounds.mostCards, longest: nameField.maxLength });

/** @type {(menu: HTMLSelectElement, value: unknown) => boolean} */
const offers = (menu, value) => [...menu.options].some((option) => option.value === value);

/**
 * Whether the editor could have made these.
 * @param {HouseCard[]} cards
 */
export function areHouseCards(cards) {
  const isWhole = (/** @type {HouseCard} */ { name, text, side, callAfter }) =>
    name !== "" && name === tidied(name) && text.length <= textField.maxLength && offers(sideMenu, side) &&
    (callAfter === undefined || (callAfter !== "" && offers(callMenu, callAfter)));
  return cards.every(isWhole) && !anyHolds(faultsOf(cards.map(({ name }) => name)));
}

/** @param {HouseCard} [card] None deletes the one that is being edited. */
function finish(card) {
  sheet.close();
  builder.replaceHouseCard(edited, card);
  one("p:not(.row) > [data-edit-house-card]", HTMLElement, builder).focus();
}

on("click", "[data-edit-house-card]", (button) => {
  edited = builder.houseCards.find((card) => houseCardKey(card) === button.closest("li")?.dataset.role);
  nameField.value = edited?.name ?? "";
  textField.value = edited?.text ?? "";
  sideMenu.value = edited?.side ?? "villagers";
  callMenu.value = edited?.callAfter ?? "";
  one("[data-delete-house-card]").hidden = !edited;
  say(form, {});
  sheet.showModal();
  nameField.focus();
});
on("submit", "#house-card-form", (_form, event) => {
  event.preventDefault();
  const name = tidied(nameField.value);
  const others = builder.houseCards.filter((card) => card !== edited).map((card) => card.name);
  const faults = { ...faultsOf([...others, name]), missing: name === "" };
  say(form, faults);
  if (!anyHolds(faults)) finish({ name, text: textField.value.trim(), side: sideMenu.value, callAfter: callMenu.value || undefined });
});
on("click", "[data-delete-house-card]", () => finish());
