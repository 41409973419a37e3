/** The host's list of seats: taking one, adding bots, removing and ordering. */

import { all, on, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { inTurn } from "/static/js/live.js";
import { say } from "/static/js/sentences.js";
import { asUser } from "../account.js";
import { keepToken } from "../seat/token.js";
import { watchSeats } from "../setup/seats.js";

/** They are easy to say in English and in French. */
const BOT_NAMES = "Ada Basil Cora Dario Elsa Felix Greta Hugo Iris Jonas Kira Lino Mila Nino Olga Pablo Rosa Silas Tess Viktor".split(" ");

let unsavedMoves = 0;

/**
 * While a move is unsaved, the list on the page is ahead of the server's.
 * @param {number} change
 */
function countUnsaved(change) {
  unsavedMoves += change;
  one("#seats").toggleAttribute("data-own-content", unsavedMoves > 0);
}

function freeBotName() {
  const taken = all("#seats bdi").map((name) => name.textContent?.toLowerCase());
  const names = ["", " II", " III"].flatMap((rank) => BOT_NAMES.map((name) => name + rank));
  return names.find((name) => !taken.includes(name.toLowerCase()));
}

/**
 * @param {string} path The table's, in the API.
 * @param {() => Promise<void>} refresh
 */
export function watchGuests(path, refresh) {
  const saveOrder = inTurn(() => asUser("PUT", `${path}/order`, { body: { players: all("#seats li").map(({ dataset }) => dataset.player) } }));
  watchSeats(async () => {
    countUnsaved(1);
    await saveOrder().finally(() => countUnsaved(-1));
    await refresh();
  });
  on("lostpointercapture", "#seats .grip", refresh);

  on("click", "[data-dismiss]", async ({ dataset }) => {
    await asUser("DELETE", `${path}/seats/${dataset.dismiss}`);
    await refresh();
    one("[data-stage=players] h1").focus({ preventScroll: true });
  });

  // In turn, so that each of several quick taps finds a name that is free.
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
    const name = field.value.trim() || (kind === "bots" ? freeBotName() : "");
    try {
      const { token } = await asUser("POST", `${path}/${kind}`, { body: { name } });
      if (kind === "seats") keepToken(token);
    } catch (error) {
      if (!(error instanceof Refused && form.querySelector(`[data-say="${error.body?.type}"]`))) throw error;
      return say(form, { [error.body.type]: true });
    }
    say(form, {});
    field.value = "";
    await refresh();
  }
}
