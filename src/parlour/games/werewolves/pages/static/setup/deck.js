/** Decks of cards. */

import { one } from "/static/js/dom.js";

/**
 * @typedef {object} Deck
 * @property {number} players How many it is meant for.
 * @property {string[]} cards For each card that is dealt, its role or its `houseCardKey`.
 * @property {string[]} spares The thief's, if there is one.
 * @property {string[]} [actorCards] A draft that release 0.1.0 stored has none.
 */

/** @typedef {{name: string, text: string, side: string, callAfter?: string}} HouseCard */

/** Where a deck keeps each role's spare cards. */
export const SPARES_OF = /** @type {Record<string, "spares" | "actorCards">} */ ({ thief: "spares", actor: "actorCards" });

/** @type {string[][]} For each number of players, from setup/deck-builder.html. */
const CLASSIC = JSON.parse(String(one("#classic-decks").dataset.decks));

/**
 * What stands for a house card in a deck.
 * @param {{name: string}} card
 */
export function houseCardKey({ name }) {
  return `house:${name}`;
}

/**
 * All of a deck's spare cards, as the API takes them.
 * @param {Pick<Deck, "spares" | "actorCards">} deck
 */
export function additionalCards(deck) {
  return Object.entries(SPARES_OF).flatMap(([holder, field]) => (deck[field] ?? []).map((role) => ({ role, for: holder })));
}

/**
 * Its cards and its spare ones.
 * @param {Deck} deck
 */
export function everyCard(deck) {
  return [...deck.cards, ...additionalCards(deck).map(({ role }) => role)];
}

/**
 * The house cards that are in a deck, as the API takes them.
 * @param {string[]} cards
 * @param {HouseCard[]} houseCards
 */
export function dealtHouseCards(cards, houseCards) {
  return houseCards
    .map(({ name, text, side, callAfter }) => ({ name, text, side, callAfter, count: countOf(cards, houseCardKey({ name })) }))
    .filter(({ count }) => count > 0);
}

/**
 * @param {string[]} cards
 * @param {string} role
 */
export function countOf(cards, role) {
  return cards.filter((card) => card === role).length;
}

/**
 * @param {string[]} cards
 * @param {string[]} taken One card goes for each of these, if it is there.
 */
export function without(cards, taken) {
  const left = [...cards];
  for (const role of taken) if (left.includes(role)) left.splice(left.indexOf(role), 1);
  return left;
}

/**
 * Adds or takes out plain villagers, to come as near as that can to a card each.
 * @param {string[]} cards
 * @param {number} players
 */
export function fitted(cards, players) {
  const villagers = Array(Math.abs(players - cards.length)).fill("villager");
  return cards.length < players ? [...cards, ...villagers] : without(cards, villagers);
}

/**
 * A gentle deck, for a table that has never played.
 * @param {number} players
 */
export function classicCards(players) {
  return fitted(CLASSIC[Math.min(players, CLASSIC.length - 1)], players);
}

/**
 * The deck for a table of another size. One that somebody has composed keeps its roles.
 * @param {Deck} deck
 * @param {number} players
 * @returns {Deck}
 */
export function resized(deck, players) {
  if (deck.players === players) return deck;
  const isClassic = without(deck.cards, classicCards(deck.players)).length === 0;
  return { ...deck, players, cards: isClassic ? classicCards(players) : fitted(deck.cards, players) };
}

/**
 * Fisher and Yates's shuffle. With 40 cards, the remainder's bias is under one in a hundred million.
 * @param {string[]} cards
 */
export function shuffled(cards) {
  const mixed = [...cards];
  crypto.getRandomValues(new Uint32Array(cards.length)).forEach((draw, index) => {
    const other = draw % (index + 1);
    [mixed[index], mixed[other]] = [mixed[other], mixed[index]];
  });
  return mixed;
}
