/** Shows a link in a dialog of links.html, and copies it. */

import { one } from "/static/js/dom.js";
import { part } from "./parts.js";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/**
 * @param {string} selector The dialog's.
 * @param {string} url
 */
export function showLink(selector, url) {
  const dialog = one(selector, HTMLDialogElement);
  const link = one("input", HTMLInputElement, dialog);

  function copy() {
    link.select();
    // Not `navigator.clipboard`, which a page on a home network's plain HTTP does not have.
    const status = one("[role=status]", HTMLElement, dialog);
    status.textContent = status.dataset[document.execCommand("copy") ? "copied" : "selected"] ?? "";
  }

  link.value = url;
  part(dialog, "local").hidden = !LOOPBACK.test(new URL(url).hostname);
  one("[data-copy]", HTMLElement, dialog).onclick = copy;
  dialog.showModal();
  copy();
}
