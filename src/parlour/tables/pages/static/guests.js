/** The host's list of seats: taking one, adding bots, removing and ordering. */

import { all, on, one } from "/static/js/dom.js";
import { inTurn } from "/static/js/live.js";
import { say } from "/static/js/sentences.js";
import { asHost, explain, keepToken } from "./api.js";
import { watchSeats } from "./order.js";

let unsavedMoves = 0;

/**
 * While a move is unsaved, the list on the page is ahead of the server's.
 * @param {number} change
 */
function countUnsaved(change) {
  unsavedMoves += change;
  one("#seats").toggleAttribute("data-own-content", unsavedMoves > 0);
}

/**
 * @param {string} path The table's, in the API.
 * @param {() => Promise<void>} refresh
 */
export function watchGuests(path, refresh) {
  const saveOrder = inTurn(() => asHost("PUT", `${path}/order`, { body: { players: all("#seats li").map(({ dataset }) => dataset.player) } }));
  watchSeats(async () => {
    countUnsaved(1);
    await saveOrder().finally(() => countUnsaved(-1));
    await refresh();
  });
  on("lostpointercapture", "#seats .grip", refresh);

  on("click", "[data-dismiss]", async ({ dataset }) => {
    await asHost("DELETE", `${path}/seats/${dataset.dismiss}`);
    await refresh();
    one("[data-stage=players] h1").focus({ preventScroll: true });
  });

  // In turn, so that a typed name is used once, however quick the taps.
  let adding = Promise.resolve();
  on("submit", "[data-newcomer]", (form, event) => {
    event.preventDefault();
    const next = () => add(form);
    return (adding = adding.then(next, next));
  });

  /** @param {HTMLElement} form */
  async function add(form) {
    if (form.hidden) return;
    const [field, kind] = [one("input", HTMLInputElement, form), form.dataset.newcomer];
    const name = field.value.trim() || (kind === "bots" ? undefined : "");
    try {
      const { token } = await asHost("POST", `${path}/${kind}`, { body: { name } });
      if (kind === "seats") keepToken(token);
    } catch (error) {
      return void explain(form, error);
    }
    say(form, {});
    field.value = "";
    await refresh();
  }
}
