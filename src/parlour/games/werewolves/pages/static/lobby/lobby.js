/** The start page: this account's games and tables. */

import { onAccountChange } from "/static/js/account.js";
import { all, one } from "/static/js/dom.js";
import { ownListing } from "/static/tables/start.js";
import { watchPlayingGame } from "./playing.js";

const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

async function refresh() {
  one("#games").innerHTML = (await ownListing("/lobby/games")) ?? one("#no-account").innerHTML;
  one(".lobby").classList.toggle("under-way", all(".playing").length > 0);
  for (const time of all("time", HTMLTimeElement)) {
    const date = new Date(Number(time.dataset.instant));
    time.dateTime = date.toISOString();
    time.textContent = dates.format(date);
  }
}

onAccountChange(refresh);
watchPlayingGame(refresh);
refresh();
