/** A tap acts once, on what was under the finger when it came down. site.js loads this for every page. */

const DOUBLE_TAP_MS = 400;

/** @typedef {{control: Element, meaning: string, box: DOMRect}} Target */

/** @type {{target?: Target, isSecond: boolean} | undefined} The finger that came down last. */
let press;
/** @type {Target & {at: number} | undefined} The last tap on a control. */
let last;

/**
 * Runs the task unless the element is still busy with the one before, however slow the network is.
 * @template T
 * @param {Element} element
 * @param {() => Promise<T>} task
 */
export async function unlessBusy(element, task) {
  if (element.getAttribute("aria-busy") === "true") return;
  element.setAttribute("aria-busy", "true");
  try {
    return await task();
  } finally {
    element.removeAttribute("aria-busy");
  }
}

/**
 * Goes to another page. It resolves only if the back button brings this one back, so that a task stays busy while the
 * next page loads.
 * @param {string} address
 */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/**
 * A control is known by its meaning, since a page may draw the same one afresh, or reuse its element for another.
 * @param {Event} event
 * @returns {Target | undefined}
 */
function targetOf({ target }) {
  const control = target instanceof Element && target.closest("button, a, summary");
  if (!(control instanceof HTMLElement)) return;
  const meaning = JSON.stringify([control.id, control.getAttribute("href"), control.getAttribute("value"), { ...control.dataset }]);
  return { control, meaning, box: control.getBoundingClientRect() };
}

/**
 * Whether this comes soon after a tap, where that one's control was, whatever is there now. A control that is meant to
 * be tapped again and again says so with `data-repeats`.
 * @param {PointerEvent} event
 * @param {Target | undefined} target
 */
function isSecondTap({ timeStamp, clientX, clientY }, target) {
  if (!last || timeStamp - last.at > DOUBLE_TAP_MS) return false;
  if (target?.meaning === last.meaning && target.control.hasAttribute("data-repeats")) return false;
  const { left, right, top, bottom } = last.box;
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onPress(event) {
  const target = targetOf(event);
  press = { target, isSecond: isSecondTap(event, target) };
  if (press.isSecond) swallow(event); // a board acts on this, and waits for no click
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!press || event.detail === 0) return; // a key or a screen reader
  const { target, isSecond } = press;
  press = undefined;
  if (isSecond && last) {
    last.at = event.timeStamp; // so that a third is no new tap either
    return swallow(event);
  }
  last = target && { ...target, at: event.timeStamp };
  if (target && target.meaning !== targetOf(event)?.meaning) swallow(event);
}

addEventListener("pointerdown", onPress, { capture: true });
addEventListener("click", onClick, { capture: true });
