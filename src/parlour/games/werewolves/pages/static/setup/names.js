/** Reading names from a list as people paste it: from a chat, a note or a spreadsheet. */

const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const LINE_END = /[\n\r\v\f\u2028\u2029]/;
const SEPARATOR = /[,;\t，、；،]/;
const NUMBER = String.raw`[(#]?\d{1,2}(?:[.):\u00b0]+|\s*[-–—]\s|\ufe0f?\u20e3)(?!\d)`;
const MARKERS = new RegExp(String.raw`^(?:(?:[-–—*•·◦▪●○‣⁃☐☑✓✔✅]\ufe0f?|[+>]\s|\[[ xX]?\]|#\d+\s|${NUMBER})\s*)+`);
const NEXT_NUMBER = /\s(?=\d{1,2}[.)]\s+\S)/;
const AND = /(?:^|\s)(?:and|et|&)(?:\s|$)/;
const HEADING = /^[^:：,]+(?::\s+|:$|：)/;
/** The full stop of an initial or of "Jr." is part of the name. */
const ABBREVIATED = /(?:^|[\s.-])(?:[^\s.]|Jr|Sr)\.$/u;
const END_OF_A_SENTENCE = /\s*[.!…。！]+$/;

/**
 * One name, as it was meant.
 * @param {string} typed
 */
export function tidied(typed) {
  return typed.normalize().replace(INVISIBLE, "").replace(/\s+/g, " ").trim();
}

/** @param {string} text */
export function readNames(text) {
  const lines = text.normalize().replace(INVISIBLE, "").split(LINE_END).map((line) => line.trim().replace(HEADING, "")).filter(Boolean);
  // A bare number is a list's only where the lines count up. Elsewhere it is 50 Cent's.
  const countsUp = lines.length > 1 && lines.every((line, index) => new RegExp(`^${index + 1}[\\s,;]+\\S`).test(line));
  return lines
    .map((line) => (countsUp ? line.replace(/^\d+[\s,;]+/, "") : line))
    .flatMap(splitLine)
    .map((name) => name.trim().replace(MARKERS, "").replace(/\s+/g, " "))
    .map((name) => (ABBREVIATED.test(name) ? name : name.replace(END_OF_A_SENTENCE, "")))
    .filter(Boolean);
}

/** @param {string} line */
function splitLine(line) {
  const parts = line.split(SEPARATOR).flatMap((part) => (MARKERS.test(part) ? part.split(NEXT_NUMBER) : [part]));
  return parts.flatMap((part) => part.split(AND));
}

/**
 * @param {string[]} names
 * @param {{fewest: number, most: number, longest: number}} limits
 */
export function nameFaults(names, { fewest, most, longest }) {
  // Read aloud, "ana" is "Ana".
  const spoken = names.map((name) => name.toLowerCase());
  const firstOfSeveral = (/** @type {string} */ key, /** @type {number} */ at) => spoken.indexOf(key) === at && spoken.lastIndexOf(key) > at;
  return {
    missing: fewest - names.length,
    extra: names.length - most,
    repeated: names.filter((_, at) => firstOfSeveral(spoken[at], at)),
    long: names.filter((name) => [...name].length > longest),
    markup: names.filter((name) => name.includes("<")),
  };
}
