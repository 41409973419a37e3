/** Putting a round into words. The sentences are the page's templates. */

import { all, one } from "/static/js/dom.js";

/**
 * @typedef {import("./timeline.js").Effect} Effect
 * @typedef {{type: string, player?: string, target?: string, team?: number, count?: number}} Remark
 */

/**
 * What there is to say of a round, with the flag last. A throw and its outcome make one remark, and so does a crowd.
 * @param {Effect[]} effects
 * @returns {Remark[]}
 */
export function remarksOn(effects) {
  const pass = effects.find(({ type }) => type === "passed");
  const wentAstray = effects.some(({ type }) => type === "intercepted" || type === "lost");
  /** @type {(type: string, crowd: string) => Remark[]} */
  const together = (type, crowd) => {
    const found = effects.filter((effect) => effect.type === type);
    return found.length > 1 ? [{ type: crowd, count: found.length }] : found;
  };
  const others = effects.flatMap((effect) => {
    const { type } = effect;
    if (type === "pushed" || type === "got-ready" || (type === "passed" && wentAstray)) return [];
    if (type === "intercepted") return { ...effect, target: pass?.target };
    if (type === "lost" && pass) return { ...pass, type: "missed" };
    return effect.caught ? { ...effect, type: "caught" } : effect;
  });
  return [...together("got-ready", "recovery"), ...together("pushed", "brawl"), ...others];
}

/** @param {Remark} remark */
export function sentence(remark) {
  const words = document.importNode(one(`#say-${remark.type}`, HTMLTemplateElement).content, true);
  for (const blank of all("[data-blank]", HTMLElement, words)) {
    const kind = /** @type {keyof Remark} */ (blank.dataset.blank);
    const value = remark[kind];
    if (kind === "count") blank.textContent = `${value}`;
    else if (kind === "team") {
      blank.textContent = one(`.side-${value} [data-team]`).textContent;
      blank.className = `side-${value}`;
    } else {
      const player = document.getElementById(`player-${value}`); // one who came after the start has no seat
      blank.textContent = player?.querySelector(".name")?.textContent ?? "?";
      blank.className = `side-${player?.dataset.side}`;
    }
  }
  return words;
}

/**
 * @param {Remark} remark
 * @param {number} round As the API numbers it. The kick-off comes before round 0.
 */
export function line(remark, round) {
  const item = document.createElement("li");
  item.dataset.round = round < 0 ? "" : `${round}`;
  item.appendChild(document.createElement("span")).append(sentence(remark));
  return item;
}
