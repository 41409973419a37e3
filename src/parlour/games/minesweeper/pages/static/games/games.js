/** The page of an account's games. */

import { asUser, onAccountChange, storedToken } from "/static/js/account.js";
import { all, on, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { leaveFor } from "/static/js/taps.js";
import { setCurrentGame } from "../play/current.js";

const language = document.documentElement.lang;
const days = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
const moments = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

async function load() {
  try {
    return storedToken() ? await asUser("GET", `${location.pathname}/parts${location.search}`) : "";
  } catch (error) {
    if (error instanceof Refused && error.status === 401) return ""; // the account's panel says so
    throw error;
  }
}

/** Only the browser knows its time zone. */
function onShown() {
  for (const time of all("#games time", HTMLTimeElement)) time.textContent = ("day" in time.dataset ? days : moments).format(new Date(time.dateTime));
  one("#no-games").hidden = one("#games").childElementCount > 0;
}

const refresh = live(one("#games"), load, { onShown });
onAccountChange(refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());

on("click", "[data-choose]", (button) => {
  const query = new URLSearchParams(location.search);
  query.set(String(button.dataset.choose), String(button.dataset.value));
  history.replaceState(null, "", `?${query}`);
  return refresh();
});
on("click", "[data-game]", (button) => {
  setCurrentGame(String(button.dataset.game));
  return leaveFor("/play/minesweeper");
});
