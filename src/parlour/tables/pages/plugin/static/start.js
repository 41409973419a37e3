/** The start page: this account's tables, and this phone's seat. */

import { onAccountChange } from "/static/js/account.js";
import { one } from "/static/js/dom.js";
import { keptToken } from "/static/tables/api.js";
import { ownListing } from "/static/tables/start.js";

async function refresh() {
  one("#return").hidden = !keptToken();
  one("#games").innerHTML = (await ownListing("/lobby/tables")) ?? "";
  one("#no-tables").hidden = one("#games").childElementCount > 0;
  one(".lobby").classList.toggle("under-way", document.querySelector(".playing") !== null);
}

onAccountChange(refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());
refresh();
