/** The game that is being set up. It stays on this device, so it is also where the next one starts from. */

import { asUser } from "../account.js";

const KEY = "werewolves.setup";

/**
 * @typedef {object} Draft
 * @property {string} typed
 * @property {string[]} names In the order of the seats.
 * @property {import("./deck.js").Deck} deck
 * @property {Record<string, any>} options
 * @property {import("./setup-format.js").Setup["houseCards"]} houseCards
 * @property {[string, string][]} noted Names, and the real cards that they hold.
 */

/** @type {Draft} */
export const draft = {
  typed: "",
  names: [],
  deck: { players: 0, cards: [], spares: [] },
  options: {},
  houseCards: [],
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

/** @param {string} id */
export async function copyGame(id) {
  /** @type {{players: {name: string, role: {original: string}}[], additionalCards?: {role: string}[], options: {}}} */
  const { players, additionalCards = [], options } = await asUser("GET", `/werewolves/games/${encodeURIComponent(id)}`);
  // Sorted, or a list of the deck would tell who held what.
  const cards = players.map(({ role }) => role.original).sort();
  saveSeats(players.map(({ name }) => name));
  save({ deck: { players: players.length, cards, spares: additionalCards.map(({ role }) => role) }, options, noted: [] });
}

/**
 * Opens the game, and resolves with its id.
 * @param {string[]} cards A role for each seat.
 * @returns {Promise<string>}
 */
export async function openGame(cards) {
  const body = {
    players: draft.names.map((name, seat) => ({ name, role: cards[seat] })),
    additionalCards: draft.deck.spares.map((role) => ({ role, for: "thief" })),
    options: draft.options,
  };
  const game = await asUser("POST", "/werewolves/games", { body });
  save({ noted: [] });
  return game._id;
}
