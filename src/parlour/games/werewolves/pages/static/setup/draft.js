/** The game that is being set up. It stays on this device, so it is also where the next one starts from. */

import { asUser } from "/static/js/account.js";
import { SPARES_OF, additionalCards, dealtHouseCards, houseCardKey } from "./deck.js";

const KEY = "werewolves.setup";

/**
 * @typedef {object} Draft
 * @property {string} typed
 * @property {string[]} names In the order of the seats.
 * @property {import("./deck.js").Deck} deck
 * @property {Record<string, any>} options
 * @property {import("./deck.js").HouseCard[]} houseCards
 * @property {import("./groups.js").Groups} groups
 * @property {[string, string][]} noted Names, and the real cards that they hold.
 */

/** @type {Draft} */
export const draft = {
  typed: "",
  names: [],
  deck: { players: 0, cards: [], spares: [] },
  options: {},
  houseCards: [],
  groups: { names: [], placed: [] },
  noted: [],
  ...JSON.parse(localStorage.getItem(KEY) ?? "{}"),
};

/** @param {Partial<Draft>} change */
export function save(change) {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(draft, change)));
}

/** @param {string[]} names */
export function saveSeats(names) {
  save({ names, typed: names.join("\n") });
}

/**
 * @typedef {object} PlayedGame As much of it as a rematch needs.
 * @property {{name: string, role: {original: string}, group?: string, originalHouseCard?: number}[]} players
 * @property {{role: string, for: string}[]} [additionalCards]
 * @property {import("./deck.js").HouseCard[]} [houseCards]
 * @property {{}} options
 */

/** @param {string} id */
export async function copyGame(id) {
  /** @type {PlayedGame} */
  const { players, additionalCards: spares = [], houseCards = [], options } = await asUser("GET", `/werewolves/games/${encodeURIComponent(id)}`);
  // Sorted, or a list of the deck would tell who held what.
  const cards = players.map(({ role, originalHouseCard: own }) => (own === undefined ? role.original : houseCardKey(houseCards[own]))).sort();
  /** @type {Draft["deck"]} */
  const deck = { players: players.length, cards, spares: [] };
  for (const [holder, field] of Object.entries(SPARES_OF)) deck[field] = spares.filter((card) => card.for === holder).map(({ role }) => role);
  const notDealt = draft.houseCards.filter((kept) => houseCards.every(({ name }) => name !== kept.name));
  saveSeats(players.map(({ name }) => name));
  save({ deck, houseCards: [...houseCards, ...notDealt], options, noted: [] });
  const names = [...new Set(players.flatMap(({ group }) => group ?? []))];
  if (names.length) save({ groups: { names, placed: players.map(({ name, group }) => [name, names.indexOf(String(group))]) } });
}

/**
 * Opens the game, and resolves with its id.
 * @param {string[]} cards One of the deck's for each seat.
 * @param {string[]} groups By seat, if the deck needs them.
 * @returns {Promise<string>}
 */
export async function openGame(cards, groups) {
  const houseCards = dealtHouseCards(cards, draft.houseCards);
  const players = draft.names.map((name, seat) => {
    const own = houseCards.find((card) => houseCardKey(card) === cards[seat]);
    return { name, group: groups[seat], ...(own ? { houseCard: own.name } : { role: cards[seat] }) };
  });
  const body = {
    players,
    houseCards,
    additionalCards: additionalCards(draft.deck),
    options: draft.options,
  };
  const game = await asUser("POST", "/werewolves/games", { body });
  save({ noted: [] });
  return game._id;
}
