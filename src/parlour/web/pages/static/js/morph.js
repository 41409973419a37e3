/** Changing a page in place, so that the focus, the scroll, a held button and an open sheet all stay as they are. */

/**
 * Makes the children of `shown` like those of `wanted`, which is used up. An element with an id is only ever matched
 * with the one that has the same id, and one marked `data-own-content` is left to the script that fills it.
 * @param {Element} shown
 * @param {ParentNode} wanted
 */
export function morph(shown, wanted) {
  const spare = [...shown.childNodes];
  const pairs = [...wanted.childNodes].map((node) => {
    // Text is cheap to replace, and matching it would drag elements out of order.
    const at = node instanceof Element ? spare.findIndex((old) => isSame(old, node)) : -1;
    if (at < 0) return { node };
    for (const passed of spare.splice(0, at)) passed.remove();
    return { node, old: /** @type {Element} */ (spare.shift()) };
  });
  for (const left of spare) left.remove();

  let next = shown.firstChild;
  for (const { node, old } of pairs) {
    if (old) {
      update(old, /** @type {Element} */ (node));
      next = old.nextSibling;
    } else shown.insertBefore(node, next);
  }
}

/**
 * A custom element is never the same: it starts afresh from its attributes.
 * @param {Node} old
 * @param {Element} fresh
 */
function isSame(old, fresh) {
  return old instanceof Element && old.tagName === fresh.tagName && old.id === fresh.id && !old.tagName.includes("-");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function update(old, fresh) {
  if (old.hasAttribute("data-own-content") || old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morph(old, fresh);
}
