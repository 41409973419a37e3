/** A button that shows a game's watch link and copies it. The page needs {% include "after/watch-link.html" %}. */

import { one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { toast, toastFailure } from "/static/js/notices.js";

/**
 * @param {HTMLElement} button
 * @param {() => {id: string} | null | undefined | Promise<{id: string}>} getGame The game of the moment.
 */
export function watchButton(button, getGame) {
  const dialog = one("#watch-link", HTMLDialogElement);
  const link = one("input", HTMLInputElement, dialog);

  function copy() {
    link.select();
    // Not `navigator.clipboard`, which a page on a home network's plain HTTP does not have.
    const status = one("[role=status]", HTMLElement, dialog);
    status.textContent = status.dataset[document.execCommand("copy") ? "copied" : "selected"] ?? "";
  }

  one("[data-copy]", HTMLElement, dialog).onclick = copy;
  button.addEventListener("click", async () => {
    try {
      const game = await getGame();
      if (!game) return;
      link.value = (await request("POST", `/minesweepers/${game.id}/watch`)).url;
      dialog.showModal();
      copy();
    } catch (error) {
      if (error instanceof Refused && error.status === 409) toast(dialog.dataset.sealed ?? "");
      else toastFailure(error);
    }
  });
}
