/** What every page does: its two switches, its dialogs, ignoring a double tap, and owning up to a failure. */

import { on, one } from "./dom.js";
import { toastFailure } from "./notices.js";
import "./taps.js";

/**
 * A cookie, so that the server sends the next page in the right language and colours.
 * @param {string} name
 * @param {string | undefined} value
 */
function remember(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=${365 * 24 * 3600}; samesite=lax`;
}

on("click", "[data-language]", (button) => {
  remember("language", button.dataset.language);
  location.reload();
});

on("click", "[data-switch-theme]", () => {
  const page = document.documentElement.dataset;
  const isDark = page.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : page.theme === "dark";
  page.theme = isDark ? "light" : "dark";
  remember("theme", page.theme);
});

on("click", "[data-open]", (button) => one(`#${button.dataset.open}`, HTMLDialogElement).showModal());
on("click", "[data-close]", (button) => button.closest("dialog")?.close());
on("click", "dialog", (dialog, event) => {
  const box = dialog.getBoundingClientRect();
  const isOutside = event.y < box.top || event.y > box.bottom || event.x < box.left || event.x > box.right;
  if (event.target === dialog && isOutside) /** @type {HTMLDialogElement} */ (dialog).close();
});

addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
  else toastFailure(event.reason);
});
