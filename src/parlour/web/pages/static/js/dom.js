/** Finding elements, with their types, setting their states and handling their events. */

/**
 * The element that must be there.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type] Only for the type checker.
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(selector, _type, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type] Only for the type checker.
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function all(selector, _type, within = document) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Sets an ARIA state, or with null removes it. Firefox has properties such as `ariaPressed` only since 119.
 * @param {Element} element
 * @param {string} name Without its `aria-`.
 * @param {string | boolean | null} value
 */
export function setAria(element, name, value) {
  if (value === null) element.removeAttribute(`aria-${name}`);
  else element.setAttribute(`aria-${name}`, String(value));
}

/**
 * Handles an event on every element that matches, now or after the page has changed.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[K]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {HTMLElement} */ (element), event);
  });
}
