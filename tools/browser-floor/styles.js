/** The features that a stylesheet uses. */

import { generate, parse, walk } from "css-tree";
import { lookUp } from "./floor.js";

/** Where MDN files the functions that values may hold. */
const FUNCTIONS = ["", "color.", "image.", "gradient.", "basic-shape.", "easing-function.", "filter-function.", "transform-function."];
/** @type {[RegExp, string][]} */
const UNIT_GROUPS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

/**
 * @param {string} file
 * @param {string} css
 * @returns {import("./floor.js").Use[]}
 */
export function usesInStyles(file, css) {
  /** @type {import("./floor.js").Use[]} */
  const uses = [];
  const tree = parse(css, {
    positions: true,
    parseCustomProperty: true,
    // The parser knows a nested rule only by its `&`, and can't read one without.
    onParseError: ({ line }) => uses.push({ file, line, feature: "css.selectors.nesting" }),
  });
  /** @type {string[]} What the `@supports` rules that the walk is in have asked for. */
  const tested = [];
  walk(tree, {
    enter(node) {
      if (node.type === "Declaration" && hasFallback(node, this.block)) return walk.skip;
      for (const feature of features(node, this)) {
        if (this.atrulePrelude && this.atrule.name === "supports") tested.push(feature);
        else if (!tested.includes(feature)) uses.push({ file, line: node.loc?.start.line ?? 1, feature });
      }
    },
    leave(node) {
      if (node.type === "Atrule" && node.name === "supports") tested.length = 0;
    },
  });
  return uses;
}

/**
 * Whether the declaration before this one stands in for it. It can't where there is a `var()`, because a browser then
 * finds out too late that it doesn't know the value.
 * @param {any} declaration
 * @param {any} block
 */
function hasFallback(declaration, block) {
  const siblings = block?.children.toArray() ?? [];
  const before = siblings[siblings.indexOf(declaration) - 1]?.property;
  const { property } = declaration;
  if (before === `-webkit-${property}`) return true;
  return before === property && !property.startsWith("--") && !generate(declaration).includes("var(");
}

/** @param {string} selector */
export function selectorFeatures(selector) {
  return [...selector.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
}

/**
 * @param {any} node
 * @param {any} within The rule, at-rule, declaration and function that it is in.
 * @returns {string[]}
 */
function features(node, { rule, atrule, declaration, function: call }) {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Feature":
      return [`css.at-rules.${atrule.name}.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`, ...(alignsBlock(node, rule) ? ["css.properties.align-content.context_block"] : [])];
    case "Identifier":
      if (call?.name.endsWith("-gradient") && node.name === "in") return [`css.types.gradient.${call.name}.interpolation_color_space`];
      if (call && node.name === "from") return [`css.types.color.${call.name}.relative_syntax`];
      return declaration && !call ? [`${property}.${node.name}`, `css.types.global_keywords.${node.name}`] : [];
    case "Operator":
      return declaration?.property === "content" && node.value === "/" ? [`${property}.alt_text`] : [];
    case "Function":
      return [`${property}.${node.name}`, ...FUNCTIONS.map((group) => `css.types.${group}${node.name}`)].filter(lookUp).slice(0, 1);
    case "Dimension":
      return [`css.types.length.${UNIT_GROUPS.find(([units]) => units.test(node.unit))?.[1] ?? node.unit}`];
    default:
      return [];
  }
}

/**
 * `align-content` is old in grids and flex boxes, and new elsewhere, so its rule must say which it is.
 * @param {any} declaration
 * @param {any} rule
 */
function alignsBlock({ property }, rule) {
  return property === "align-content" && !/[{;]display:(?!block)/.test(generate(rule));
}
