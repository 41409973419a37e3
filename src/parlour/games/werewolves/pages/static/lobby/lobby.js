/** The start page: this account's games and tables. */

import { asUser, onAccountChange, storedToken } from "/static/js/account.js";
import { all, on, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { watchPlayingGame } from "./playing.js";

const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

async function refresh() {
  one("#games").innerHTML = (await listedGames()) ?? one("#no-account").innerHTML;
  one(".lobby").classList.toggle("under-way", all(".playing").length > 0);
  for (const time of all("time", HTMLTimeElement)) {
    const date = new Date(Number(time.dataset.instant));
    time.dateTime = date.toISOString();
    time.textContent = dates.format(date);
  }
}

/** Null without an account, since only looking makes none. */
async function listedGames() {
  try {
    return storedToken() && (await asUser("GET", "/play/werewolves/lobby/games"));
  } catch (error) {
    if (error instanceof Refused && error.status === 401) return null; // the account's panel says so
    throw error;
  }
}

on("click", "[data-open-table]", (button) =>
  unlessBusy(button, async () => {
    const { code } = await asUser("POST", "/werewolves/tables");
    await leaveFor(`/play/werewolves/tables/${code}`);
  }),
);

onAccountChange(refresh);
watchPlayingGame(refresh);
refresh();
