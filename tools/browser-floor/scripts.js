/** The built-ins and web APIs that scripts use, found by their types, and the syntax that the floor can't read. */

import { transformSync } from "esbuild";
import ts from "typescript";
import { FLOOR, lacking, lookUp, mdn } from "./floor.js";
import { selectorFeatures } from "./styles.js";

const TAKES_SELECTOR = /^(one|all|on|closest|matches|querySelector(All)?)$/;
const TAKES_EVENT = /^(on|addEventListener)$/;

/**
 * @param {string[]} files
 * @param {ts.CompilerOptions} options
 * @returns {import("./floor.js").Use[]}
 */
export function usesInScripts(files, options) {
  // The newest library, so that no feature goes unseen for want of a type.
  const program = ts.createProgram(files, { ...options, allowJs: true, target: ts.ScriptTarget.ESNext });
  const checker = program.getTypeChecker();

  /** @type {(node: ts.Node) => string[]} */
  function features(node) {
    if (ts.isPropertyAccessExpression(node)) return member(node.expression, node.name.text);
    if (ts.isElementAccessExpression(node) && ts.isStringLiteral(node.argumentExpression)) {
      return member(node.expression, node.argumentExpression.text);
    }
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return member(node.parent, (node.propertyName ?? node.name).getText());
    }
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return inArguments(node);
    const isMember = node.parent && ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    return ts.isIdentifier(node) && !isMember && isBuiltIn(checker.getSymbolAtLocation(node)) ? global(node.text) : [];
  }

  /** @param {ts.Symbol | undefined} symbol */
  function isBuiltIn(symbol) {
    return symbol?.declarations?.some((declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile()));
  }

  /** @type {(owner: ts.Node, name: string) => string[]} */
  function member(owner, name) {
    const type = checker.getNonNullableType(checker.getTypeAtLocation(owner));
    if (type.flags & ts.TypeFlags.Any) return untypedMember(name);
    if (/^(window|globalThis|self)$/.test(owner.getText())) return global(name);
    const statics = ts.isIdentifier(owner) ? [`api.${owner.text}.${name}_static`] : [];
    return (type.isUnionOrIntersection() ? type.types : [type]).flatMap((part) => {
      const apparent = checker.getApparentType(part);
      if (!isBuiltIn(apparent.getProperty(name))) return [];
      if (apparent.symbol?.name === "CSSStyleDeclaration") return `css.properties.${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
      const key = name.replace(/^on(.*)/, "$1_event");
      const paths = ancestry(apparent).flatMap((kind) => [`api.${kind}.${name}`, `api.${kind}.${key}`, `javascript.builtins.${kind}.${name}`]);
      return [...statics, ...paths].find(lookUp) ?? [];
    });
  }

  /** @type {(type: ts.Type) => string[]} Its name and those of its bases, as MDN has them. */
  function ancestry(type) {
    const declared = /** @type {ts.TypeReference} */ (type).target ?? type;
    const name = (declared.symbol?.name ?? "").replace(/^Readonly|Constructor$|(?<=Iterator)Object$/g, "");
    const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return [name, ...(/\d+(Clamped)?Array$/.test(name) ? ["TypedArray"] : []), ...(checker.isTupleType(type) ? ["Array"] : []), ...bases.flatMap(ancestry)];
  }

  /** @type {(call: ts.CallExpression | ts.NewExpression) => string[]} Options, names of events, and selectors. */
  function inArguments(call) {
    const name = ts.isPropertyAccessExpression(call.expression) ? call.expression.name.text : call.expression.getText();
    const callees = features(call.expression).map((callee) => (ts.isNewExpression(call) ? `${callee}.${name}` : callee));
    const found = (call.arguments ?? []).flatMap((argument, index) => {
      if (ts.isObjectLiteralExpression(argument)) {
        const keys = argument.properties.flatMap(({ name }) => [`options_${name?.getText()}_parameter`, `${name?.getText()}_option`]);
        return callees.flatMap((callee) => keys.map((key) => `${callee}.${key}`));
      }
      if (!ts.isStringLiteralLike(argument) && !ts.isTemplateExpression(argument)) return [];
      const text = argument.getText().slice(1, -1);
      if (index === 0 && TAKES_EVENT.test(name)) return unlessOneIsOld(Object.keys(mdn.api).map((kind) => `api.${kind}.${text}_event`));
      return TAKES_SELECTOR.test(name) ? selectorFeatures(text) : [];
    });
    return ts.isNewExpression(call) ? [...callees, ...found] : found;
  }

  return files.flatMap((file) => {
    const source = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
    /** @type {import("./floor.js").Use[]} */
    const uses = [];
    (function visit(/** @type {ts.Node} */ node) {
      const line = source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      for (const feature of features(node)) uses.push({ file, line, feature });
      ts.forEachChild(node, visit);
    })(source);
    return uses;
  });
}

/** @param {string} name */
function global(name) {
  return [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`].filter(lookUp).slice(0, 1);
}

/**
 * A value without a type is nearly always JSON from the server.
 * @param {string} name
 */
function untypedMember(name) {
  return unlessOneIsOld(["Array", "String"].map((kind) => `javascript.builtins.${kind}.${name}`));
}

/**
 * For a name that may stand for any of several features.
 * @param {string[]} candidates
 */
function unlessOneIsOld(candidates) {
  const known = candidates.filter(lookUp);
  return known.every((feature) => lacking(feature).length) ? known.slice(0, 1) : [];
}

/**
 * The first line, as esbuild prints it, that it would have to rewrite for the floor.
 * @param {string} script
 */
export function newSyntax(script) {
  const print = (/** @type {string[]} */ target) => transformSync(script, { target }).code.split("\n");
  const rewritten = new Set(print([`ios${FLOOR.safari_ios}`, `chrome${FLOOR.chrome}`, `firefox${FLOOR.firefox}`]));
  return print(["esnext"]).find((line) => !rewritten.has(line))?.trim();
}
