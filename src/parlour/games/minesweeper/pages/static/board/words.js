/** Sentences that a template holds for a script, as `<p data-word="name">` with `{blanks}`. */

import { one } from "/static/js/dom.js";

const percents = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/** @param {number} percent */
export const formatPercent = (percent) => percents.format(percent / 100);

/**
 * @param {string} template Its selector.
 * @returns {(name: string, blanks?: Record<string, unknown>) => string}
 */
export function wordsOf(template) {
  return (name, blanks = {}) => {
    const sentence = one(`[data-word="${name}"]`, HTMLElement, one(template, HTMLTemplateElement).content);
    return (sentence.textContent ?? "").replace(/\{(\w+)\}/g, (_, blank) => String(blanks[blank]));
  };
}
