/** A saved set-up as it is stored and shared, and the checks on one that comes in. */

import { additionalCards, countOf, houseCardKey } from "./deck.js";

export const VERSION = 1;
export const LONGEST_NAME = 60;
export const LARGEST_BYTES = 100_000;

const LINK_MARK = "#setup=";

/**
 * @typedef {object} Setup
 * @property {number} version
 * @property {string} name
 * @property {string[]} deck For each card that is dealt, its role or its `houseCardKey`.
 * @property {string[]} spares
 * @property {string[]} actorCards
 * @property {Record<string, any>} options As the API takes them.
 * @property {import("./deck.js").HouseCard[]} houseCards They may have more fields, which are kept.
 */

/**
 * @typedef {object} Bounds What the server allows.
 * @property {Map<string, {most: number, step: number}>} roles A family comes `step` cards at a time.
 * @property {Map<string, string[]>} spares For each role that has some.
 * @property {(cards: Setup["houseCards"]) => boolean} areHouseCards
 * @property {number} mostCards
 * @property {Map<string, unknown[]>} options The values of each, by its path.
 */

export class BadSetup extends Error {
  /**
   * @param {string} fault The name of a sentence in setup/saved.html.
   * @param {string} [subject] What fills its blank.
   */
  constructor(fault, subject = "") {
    super(fault);
    this.finding = { [fault]: [subject.slice(0, LONGEST_NAME)] };
  }
}

/** @type {(value: unknown) => value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} card */
const isHouseCard = (card) => isObject(card) && [card.name, card.text, card.side].every(isText);

/** @type {Record<string, (value: any) => boolean>} */
const FIELDS = {
  name: (name) => isText(name) && name.trim() !== "" && name.length <= LONGEST_NAME,
  deck: (deck) => Array.isArray(deck) && deck.length > 0 && deck.every(isText),
  spares: (spares) => Array.isArray(spares) && spares.every(isText),
  actorCards: (cards) => Array.isArray(cards) && cards.every(isText),
  options: isObject,
  houseCards: (cards) => Array.isArray(cards) && cards.every(isHouseCard),
};

/**
 * The set-up, or a `BadSetup`.
 * @param {unknown} found
 * @param {Bounds} bounds
 * @returns {Setup}
 */
export function checked(found, bounds) {
  if (!isObject(found) || !Number.isInteger(found.version) || found.version < 1) throw new BadSetup("unreadable");
  if (found.version > VERSION) throw new BadSetup("tooNew");
  const { name, deck, spares = [], actorCards = [], options = {}, houseCards = [] } = found;
  const setup = { version: VERSION, name, deck, spares, actorCards, options, houseCards };
  for (const [field, value] of Object.entries(setup)) if (FIELDS[field]?.(value) === false) throw new BadSetup("badField", field);
  if (!bounds.areHouseCards(houseCards)) throw new BadSetup("badField", "houseCards");
  checkCards(setup, bounds);
  checkOptions(options, bounds);
  return setup;
}

/**
 * @param {Setup} setup
 * @param {Bounds} bounds
 */
function checkCards(setup, bounds) {
  const { deck } = setup;
  const own = setup.houseCards.map(houseCardKey);
  const spares = additionalCards(setup);
  if (deck.length > bounds.mostCards) throw new BadSetup("tooManyCards", String(bounds.mostCards));
  for (const role of new Set([...deck.filter((card) => !own.includes(card)), ...spares.map(({ role }) => role)])) {
    const [allowed, count] = [bounds.roles.get(role), countOf(deck, role)];
    if (!allowed) throw new BadSetup("unknownRole", role);
    if (count > allowed.most || count % allowed.step !== 0) throw new BadSetup("badCount", role);
  }
  for (const card of spares) if (!bounds.spares.get(card.for)?.includes(card.role)) throw new BadSetup("badSpare", card.role);
}

/**
 * @param {Record<string, unknown>} group
 * @param {Bounds} bounds
 */
function checkOptions(group, bounds, prefix = "") {
  for (const [key, value] of Object.entries(group)) {
    const path = prefix + key;
    const isGroup = [...bounds.options.keys()].some((known) => known.startsWith(`${path}.`));
    if (key.includes(".") || !(isGroup || bounds.options.has(path))) throw new BadSetup("unknownOption", path);
    if (isGroup && isObject(value)) checkOptions(value, bounds, `${path}.`);
    else if (!bounds.options.get(path)?.includes(value)) throw new BadSetup("badOption", path);
  }
}

/**
 * It comes after the `#`, so no server ever sees it. Base64url outlasts chat programs better than escapes do.
 * @param {Setup} setup
 */
export function linkTo(setup) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(setup)), (byte) => String.fromCharCode(byte));
  const packed = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}/play/werewolves/new${LINK_MARK}${packed}`;
}

/** @param {string} hash */
export function isLink(hash) {
  return hash.startsWith(LINK_MARK);
}

/**
 * @param {string} hash
 * @returns {unknown} Still to be checked.
 */
export function readLink(hash) {
  if (hash.length > 2 * LARGEST_BYTES) throw new BadSetup("tooLarge");
  try {
    const bytes = atob(hash.slice(LINK_MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
  } catch {
    throw new BadSetup("brokenLink");
  }
}

/**
 * @param {File} file
 * @returns {Promise<unknown>} Still to be checked.
 */
export async function readFile(file) {
  if (file.size > LARGEST_BYTES) throw new BadSetup("tooLarge");
  const text = await file.text();
  try {
    return JSON.parse(text);
  } catch {
    throw new BadSetup("unreadable");
  }
}
