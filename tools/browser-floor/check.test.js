/** The check finds each kind of feature that is too new, in any folder, and lets old ones and fallbacks pass. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const TOO_NEW = [
  ["js", "AbortSignal.any([]);", "AbortSignal.any_static"],
  ["js", "AbortSignal.timeout(1);", "AbortSignal.timeout_static"],
  ["js", "new TextDecoderStream();", "api.TextDecoderStream"],
  ["js", "window.requestIdleCallback(() => {});", "Window.requestIdleCallback"],
  ["js", "Object.groupBy([], String);", "Object.groupBy"],
  ["js", "[1].findLast(Boolean);", "Array.findLast"],
  ["js", "JSON.parse('[]').toSorted();", "Array.toSorted"],
  ["js", "new Map().keys().map(String);", "Iterator.map"],
  ["js", "document.body.showPopover();", "HTMLElement.showPopover"],
  ["js", "const { inert } = document.body;", "HTMLElement.inert"],
  ["js", "import { one } from '/static/js/dom.js'; one('a').ariaBusy = 'true';", "Element.ariaBusy"],
  ["js", "document.createElement('canvas').getContext('2d')?.roundRect(0, 0, 1, 1);", "Context2D.roundRect"],
  ["js", "document.body.style.translate = '1px';", "properties.translate"],
  ["js", "addEventListener('scrollend', () => {});", "scrollend_event"],
  ["js", "document.querySelector('a:has(b)');", "selectors.has"],
  ["js", "class A { static { A.b = 1; } }", "syntax is too new"],
  ["js", "export const after = /(?<=a)b/;", "syntax is too new"],
  ["css", "a { color: light-dark(red, blue); }", "color.light-dark"],
  ["css", "a { --ink: color-mix(in srgb, red, blue); }", "color.color-mix"],
  ["css", "a { color: red; color: light-dark(var(--a), blue); }", "color.light-dark"],
  ["css", "a:has(b) { color: red; }", "selectors.has"],
  ["css", "a { & b { color: red; } }", "selectors.nesting"],
  ["css", "a { b { color: red; } }", "selectors.nesting"],
  ["css", "a { b:hover { color: red; } }", "selectors.nesting"],
  ["css", "@container (min-width: 1px) { a { color: red; } }", "at-rules.container"],
  ["css", "@media (width < 1px) { a { color: red; } }", "range_syntax"],
  ["css", "a { height: 1dvh; }", "units_dynamic"],
  ["css", "a { scale: 2; }", "properties.scale"],
  ["css", "a { overflow: clip; }", "overflow.clip"],
  ["css", "a { align-content: center; }", "context_block"],
  ["html", '<div popover="manual"></div>', "global_attributes.popover"],
  ["html", '<div {{ "inert" if a > b }}></div>', "global_attributes.inert"],
  ["html", "{% if a %}<search></search>{% endif %}", "elements.search"],
];

const OLD_ENOUGH = [
  ["js", "const own = { findLast() {} }; own.findLast(); [1].at(-1); new AbortController().signal.throwIfAborted();"],
  ["css", "a { height: 1vh; height: 1dvh; } @supports (width: 1svw) { a { width: 1svw; } }"],
  ["html", "{# <p popover> #}<dialog open>popover</dialog>"],
];

function check(samples) {
  const folder = mkdtempSync(join(tmpdir(), "browser-floor-"));
  mkdirSync(join(folder, "any", "depth"), { recursive: true });
  samples.forEach(([kind, text], index) => writeFileSync(join(folder, "any", "depth", `sample-${index}.${kind}`), text));
  const result = spawnSync(process.execPath, [fileURLToPath(new URL("check.js", import.meta.url)), folder], { encoding: "utf8" });
  rmSync(folder, { recursive: true });
  return result;
}

test("what is too new fails", () => {
  const { status, stdout } = check(TOO_NEW);
  const isFound = ([, , fault], index) => stdout.split("\n").some((line) => line.includes(`sample-${index}.`) && line.includes(fault));
  assert.deepEqual(TOO_NEW.filter((sample, index) => !isFound(sample, index)), []);
  assert.equal(status, 1);
});

test("what is old enough passes", () => {
  const { status, stdout } = check(OLD_ENOUGH);
  assert.equal(status, 0, stdout);
});

test("a folder without pages fails", () => {
  assert.equal(check([]).status, 1);
});
