/** Changing a page in place, so that the focus, the scroll, typed text, a held button and an open sheet all stay as they are. */

import { all } from "./dom.js";

/** The user or a script sets these, so a fragment that lacks them takes nothing away. */
const KEPT_ATTRIBUTES = ["open", "style", "aria-busy"];

/**
 * Makes the content of `root` like the HTML. If the HTML is a list of `data-part` elements, each fills its namesakes in
 * `root` instead. An element marked `data-own-content` is left to its script, and so is a list while a row is `.dragged`.
 * @param {Element} root
 * @param {string} html
 */
export function patch(root, html) {
  const focused = document.activeElement;
  const parts = [...parse(html).children].filter((child) => child.hasAttribute("data-part"));
  if (parts.length === 0) fill(root, html);
  for (const part of parts) {
    for (const shown of all(`[data-part="${part.getAttribute("data-part")}"]`, Element, root)) fill(shown, part.innerHTML);
  }
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/** @param {string} html */
function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/**
 * @param {Element} shown
 * @param {string} html
 */
function fill(shown, html) {
  const wanted = html.trim(); // so that a blank part is `:empty`
  if (!isLeftAlone(shown) && shown.innerHTML !== wanted) morph(shown, parse(wanted));
}

/**
 * @param {Element} shown
 * @param {ParentNode} wanted It is used up.
 */
function morph(shown, wanted) {
  const twins = pair([...shown.children], [...wanted.children]);
  const kept = new Set(/** @type {Iterable<Node>} */ (twins.values()));
  for (const node of [...shown.childNodes]) if (!kept.has(node)) node.remove();

  let next = shown.firstChild;
  for (const node of [...wanted.childNodes]) {
    const old = twins.get(node);
    // Moving an element costs it the focus and the pointer, so the others move round it.
    while (old && next && next !== old && isInUse(old)) next = passOver(next);
    if (old === next) next = old.nextSibling;
    else shown.insertBefore(old ?? node, next);
    if (old) update(old, /** @type {Element} */ (node));
  }
}

/**
 * Finds the shown element that will become each wanted one. It has the same tag and id, and if possible holds the same
 * first field or id, so that a row or a form is known by what is in it. A custom element starts afresh from its attributes.
 * @param {Element[]} spare
 * @param {Element[]} wanted
 */
function pair(spare, wanted) {
  /** @type {Map<Node, Element>} */
  const twins = new Map();
  for (const keyOf of [closeKey, looseKey]) {
    const keys = spare.map(keyOf);
    for (const fresh of wanted) {
      const at = twins.has(fresh) || fresh.tagName.includes("-") ? -1 : keys.indexOf(keyOf(fresh));
      if (at < 0) continue;
      keys.splice(at, 1);
      twins.set(fresh, spare.splice(at, 1)[0]);
    }
  }
  return twins;
}

/** @param {Element} element */
function looseKey(element) {
  return `${element.tagName} ${element.id} ${element.getAttribute("name")}`;
}

/** @param {Element} element */
function closeKey(element) {
  const inner = element.querySelector("[id], [name]");
  return `${looseKey(element)} ${inner && looseKey(inner)}`;
}

/**
 * Sends a node to the end of its parent, and returns the one that followed it.
 * @param {ChildNode} node
 */
function passOver(node) {
  const after = node.nextSibling;
  node.parentNode?.append(node);
  return after;
}

/** @param {Element} element */
function isInUse(element) {
  return element.matches(":active") || [document.activeElement, ...all("dialog[open]")].some((used) => element.contains(used));
}

/** @param {Element} element */
function isLeftAlone(element) {
  return element.hasAttribute("data-own-content") || element.querySelector(":scope > .dragged") !== null;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function update(old, fresh) {
  if (old.isEqualNode(fresh) || isLeftAlone(old)) return;
  for (const name of old.getAttributeNames()) if (!KEPT_ATTRIBUTES.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morph(old, fresh);
}
