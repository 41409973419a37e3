/** The board that the player has chosen, which this browser remembers. */

import { one } from "/static/js/dom.js";
import { formatPercent, wordsOf } from "../board/words.js";

const KEY = "minesweeper.settings";
const word = wordsOf("#play-words");
const form = one("#custom form", HTMLFormElement);
const SIZES = /** @type {const} */ (["width", "length", "mines"]);

/** @typedef {{width: number, length: number, mines: number}} Size */

const defaults = { level: "beginner", custom: { width: 40, length: 25, mines: 180 }, noGuess: true, questionMarks: false };
/** @type {typeof defaults} */
export const settings = { ...defaults, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };

/** @param {Partial<typeof defaults>} changes */
export function choose(changes) {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(settings, changes)));
}

/** The body that starts the chosen game. */
export function chosenBoard() {
  const preset = settings.level === "custom" ? undefined : settings.level;
  const size = preset ? sizeFrom((name) => one(`[data-level="${preset}"]`).dataset[name]) : settings.custom;
  return { ...size, preset, first_shovel: "opening", no_guess: needsNoGuess(size) };
}

/** @param {Size & {day?: string}} game */
export function levelOf({ width, length, mines, day }) {
  const preset = document.querySelector(`[data-width="${width}"][data-length="${length}"][data-mines="${mines}"]`);
  return day ? "daily" : (preset?.getAttribute("data-level") ?? "custom");
}

/** @param {Size & {day?: string}} game */
export function nameOf(game) {
  return one(`[data-level="${levelOf(game)}"]`).textContent ?? "";
}

/** @param {() => void} start */
export function offerCustomBoards(start) {
  /** @param {string} name */
  const input = (name) => one(`[name=${name}]`, HTMLInputElement, form);
  const typed = () => sizeFrom((name) => input(name).value);

  function explain() {
    const size = typed();
    const cells = size.width * size.length;
    input("mines").max = String(cells - 1);
    const summary = word(needsNoGuess(size) ? "custom-logical" : "custom-chancy", { density: formatPercent((100 * size.mines) / cells) });
    one("#custom-summary").textContent = form.matches(":valid") ? summary : "";
  }

  for (const name of SIZES) input(name).value = String(settings.custom[name]);
  one("[data-open=custom]").addEventListener("click", explain);
  form.addEventListener("input", explain);
  form.addEventListener("submit", () => {
    choose({ level: "custom", custom: typed() });
    start();
  });
}

/** @param {Size} size */
function needsNoGuess({ width, length, mines }) {
  const { leastSide, mostSide } = form.dataset;
  const fits = Math.min(width, length) >= Number(leastSide) && Math.max(width, length) <= Number(mostSide);
  return settings.noGuess && fits && 4 * mines <= width * length;
}

/** @param {(name: string) => string | undefined} read */
function sizeFrom(read) {
  return { width: Number(read("width")), length: Number(read("length")), mines: Number(read("mines")) };
}
