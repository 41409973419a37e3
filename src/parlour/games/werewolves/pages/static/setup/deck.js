/** Decks, apart from any page. */

/**
 * @typedef {object} Deck
 * @property {number} players How many it is meant for.
 * @property {string[]} cards A role for each card that is dealt.
 * @property {string[]} spares The thief's, if there is one.
 */

/** One more wolf at each of these sizes. */
const WOLF_FROM = [0, 7, 12, 17, 22, 28, 34];
/** Roles that are quick to explain, and the size at which each joins. */
const CLASSIC_FROM = { seer: 0, witch: 6, hunter: 8, cupid: 10, guard: 12, "little-girl": 14, idiot: 17, raven: 20, fox: 24 };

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
  const wolves = WOLF_FROM.filter((size) => players >= size).map(() => "werewolf");
  const powers = Object.entries(CLASSIC_FROM).flatMap(([role, size]) => (players >= size ? [role] : []));
  return fitted([...wolves, ...powers], players);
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
