/** Fills the blanks of a template, in the page's language. */

import { all, one } from "/static/js/dom.js";

/**
 * @typedef {{x: number, y: number}} Spot
 * @typedef {{coordinates: Spot, cell: string}} CellChange
 * @typedef {import("../board/scene.js").Highlights} Highlights
 * @typedef {import("../board/mine-field.js").MineField} Field
 */

const language = document.documentElement.lang;

/**
 * @param {HTMLElement} within
 * @param {string} name
 */
export function part(within, name) {
  return one(`[data-part="${name}"]`, HTMLElement, within);
}

/**
 * @param {HTMLElement} within
 * @param {Record<string, string | number>} values
 */
export function fill(within, values) {
  for (const [name, value] of Object.entries(values)) {
    for (const blank of all(`[data-blank="${name}"]`, HTMLElement, within)) blank.textContent = String(value);
  }
}

/**
 * Shows one of the sentences that an element holds.
 * @param {HTMLElement} within
 * @param {string} name
 */
export function say(within, name) {
  for (const sentence of all("[data-say]", HTMLElement, within)) sentence.hidden = sentence.dataset.say !== name;
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function decimal(value, digits) {
  return value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(language, { style: "percent" });
}

/** @param {number} milliseconds */
export function time(milliseconds) {
  return `${decimal(Math.floor(milliseconds / 10) / 100, 2)}\u00a0s`;
}
