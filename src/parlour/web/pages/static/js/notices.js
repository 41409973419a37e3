/** What the page says about itself, above everything else. */

import { all, one } from "./dom.js";

const notices = one(".notices");
const toastNotice = one("#toast");
const connectionNotice = one("#connection");
const pageChanges = new MutationObserver(keepOnTop);
let hiding = 0;

/** @param {string} text */
export function toast(text) {
  show(toastNotice, true);
  toastNotice.textContent = text;
  clearTimeout(hiding);
  hiding = setTimeout(() => show(toastNotice, false), 5000);
}

/** @param {unknown} error */
export function toastFailure(error) {
  toast(`${toastNotice.dataset.failed} ${error instanceof Error ? error.message : ""}`);
}

/** @param {boolean} lost */
export function showConnectionLost(lost) {
  if (connectionNotice.hidden === lost) show(connectionNotice, lost);
}

/**
 * @param {HTMLElement} notice
 * @param {boolean} shown
 */
function show(notice, shown) {
  notice.hidden = !shown;
  if (isAnyShown()) pageChanges.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  else pageChanges.disconnect();
  keepOnTop();
}

function isAnyShown() {
  return !(toastNotice.hidden && connectionNotice.hidden);
}

/** Nothing can lie above an open dialog but what is inside it. The one on top has the focus. */
function keepOnTop() {
  const dialog = document.activeElement?.closest("dialog[open]") ?? all("dialog[open]").at(-1);
  const parent = (isAnyShown() && dialog) || document.body;
  if (notices.parentElement !== parent) parent.append(notices);
}
