/** What the page says about itself, above everything else. */

import { one } from "./dom.js";

let hiding = 0;

/** @param {string} text */
export function toast(text) {
  const notice = one("#toast");
  notice.textContent = text;
  show(notice, true);
  clearTimeout(hiding);
  hiding = setTimeout(() => show(notice, false), 5000);
}

/** @param {unknown} error */
export function toastFailure(error) {
  toast(`${one("#toast").dataset.failed} ${error instanceof Error ? error.message : ""}`);
}

/** @param {boolean} lost */
export function showConnectionLost(lost) {
  if (one("#connection").hidden === lost) show(one("#connection"), lost);
}

/**
 * @param {HTMLElement} notice
 * @param {boolean} shown
 */
function show(notice, shown) {
  notice.hidden = !shown;
  // A popover that is opened afresh lies above any open dialog.
  const notices = one(".notices");
  notices.hidePopover();
  notices.showPopover();
}
