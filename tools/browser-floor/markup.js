/** The elements and attributes that a template or a drawing uses. */

import { Tokenizer } from "parse5";
import { lookUp } from "./floor.js";

/**
 * @param {string} file
 * @param {string} template
 * @returns {import("./floor.js").Use[]}
 */
export function usesInMarkup(file, template) {
  /** @type {import("./floor.js").Use[]} */
  const uses = [];
  const ignore = () => {};
  // Tags are read one by one, since a template's need not make a tree.
  const tokenizer = new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag({ tagName, attrs, location }) {
        for (const feature of features(tagName, attrs)) uses.push({ file, line: location?.startLine ?? 1, feature });
      },
      onEndTag: ignore,
      onComment: ignore,
      onDoctype: ignore,
      onEof: ignore,
      onCharacter: ignore,
      onNullCharacter: ignore,
      onWhitespaceCharacter: ignore,
    },
  );
  tokenizer.write(withoutJinja(template), true);
  return uses;
}

/**
 * Keeps the lines, and the plain words that an expression may print, as in `{{ "inert" if is_over }}`.
 * @param {string} template
 */
function withoutJinja(template) {
  return template.replace(/\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs, (code) => {
    const word = /^\{\{\s*["']([\w -]*)["']/.exec(code)?.[1] ?? "";
    return ` ${word} ${code.replace(/[^\n]/g, "")}`;
  });
}

/**
 * @param {string} tag
 * @param {{name: string, value: string}[]} attributes
 */
function features(tag, attributes) {
  const element = [`html.elements.${tag}`, `svg.elements.${tag}`].find(lookUp) ?? "";
  return [
    element,
    ...attributes.flatMap(({ name, value }) => [
      `html.global_attributes.${name}`,
      `html.global_attributes.${name}.${value}`,
      `${element}.${name}`,
      `${element}.${name}.${value}`,
      `${element}.${name}_${value}`,
    ]),
  ];
}
