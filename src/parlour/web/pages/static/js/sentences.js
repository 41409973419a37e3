/** Showing the sentences that sentences.html has left in a page. */

import { all } from "./dom.js";

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

/** @typedef {Record<string, boolean | number | string[]>} Findings What to say, by name, with what fills its blank. */

/** @param {Findings[string] | undefined} finding */
const holds = (finding) => (Array.isArray(finding) ? finding.length > 0 : Number(finding) > 0);

/** @param {Findings} findings */
export function anyHolds(findings) {
  return Object.values(findings).some(holds);
}

/**
 * Shows the sentences whose finding is true, above zero or a list with something in it, and hides the others.
 * @param {ParentNode} within
 * @param {Findings} findings
 */
export function say(within, findings) {
  for (const sentence of all("[data-say]", HTMLElement, within)) {
    const finding = findings[sentence.dataset.say ?? ""];
    sentence.hidden = !holds(finding);
    if (sentence.hidden) continue;
    fill(sentence, Array.isArray(finding) ? lists.format(finding) : String(finding));
    const isSingular = plurals.select(Number(finding)) === "one";
    for (const form of all("[data-form]", HTMLElement, sentence)) form.hidden = (form.dataset.form === "one") !== isSingular;
  }
}

/**
 * @param {ParentNode} within
 * @param {string} text
 */
export function fill(within, text) {
  for (const blank of all("[data-blank]", HTMLElement, within)) blank.textContent = text;
}

/**
 * A copy of a template's element, with its blanks filled.
 * @param {HTMLTemplateElement} template
 * @param {string} [text]
 */
export function stamp(template, text = "") {
  const copy = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  fill(copy, text);
  return copy;
}
