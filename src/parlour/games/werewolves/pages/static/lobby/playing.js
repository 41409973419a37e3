/** Cancelling the game that lobby/playing.html shows. */

import { asUser } from "/static/js/account.js";
import { on } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";

/** @param {() => Promise<void>} refresh Shows the games as they now are. */
export function watchPlayingGame(refresh) {
  on("click", "[data-cancel-game]", async (button) => {
    button.closest("dialog")?.close();
    try {
      await asUser("PATCH", `/werewolves/games/${button.dataset.cancelGame}`, { body: { status: "canceled" } });
    } catch (error) {
      // It has already ended on another device, which is as good.
      if (!(error instanceof Refused && error.status === 400)) throw error;
    }
    await refresh();
  });
  // The back button can bring a page back just as it was left.
  addEventListener("pageshow", (event) => event.persisted && refresh());
}
