/** The oldest browsers that the pages work in, and what MDN's data says that they lack. */

import { createRequire } from "node:module";

/** @type {any} */
export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The README and static/js/too-old.js state the same. */
export const FLOOR = { safari_ios: 15.4, chrome: 100, chrome_android: 100, firefox: 102, firefox_android: 102 };

/** @typedef {{file: string, line: number, feature: string}} Use A feature is a path in MDN's data, such as `api.Element.animate`. */

/** @param {string} feature */
export function lookUp(feature) {
  return feature.split(".").reduce((entry, key) => (entry && Object.hasOwn(entry, key) ? entry[key] : undefined), mdn);
}

/**
 * The browsers of the floor that lack a feature, or have it only in part, behind a flag or under another name.
 * @param {string} feature
 */
export function lacking(feature) {
  const support = lookUp(feature)?.__compat?.support;
  if (!support) return [];
  return Object.entries(FLOOR)
    .filter(([browser, version]) => ![support[browser]].flat().some((statement) => holdsAt(statement, version)))
    .map(([browser, version]) => `${mdn.browsers[browser].name} ${version}`);
}

/**
 * @param {any} statement
 * @param {number} version
 */
function holdsAt({ version_added, version_removed, flags, prefix, alternative_name, partial_implementation }, version) {
  const number = (/** @type {unknown} */ text) => parseFloat(String(text).replace("≤", ""));
  const isWhole = !(flags || prefix || alternative_name || partial_implementation);
  return isWhole && number(version_added) <= version && !(number(version_removed) <= version);
}
