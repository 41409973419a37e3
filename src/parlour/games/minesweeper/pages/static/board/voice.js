/** What a screen reader is told of a board. */

import { percentOf } from "./cells.js";
import { formatPercent, wordsOf } from "./words.js";

const word = wordsOf("#mine-field-words");

export class Voice {
  element = Object.assign(document.createElement("p"), { className: "for-readers", ariaLive: "polite" });

  get label() {
    return word("label");
  }

  /** @type {(face: string, place: {row: number, column: number}, chance?: number | null) => void} */
  tell(face, place, chance) {
    const parts = [Number(face) ? face : word(face), word("place", place)];
    if (chance != null) parts.push(word("chance", { chance: formatPercent(percentOf(chance)) }));
    if (this.element.textContent !== parts.join(". ")) this.element.textContent = parts.join(". ");
  }
}
