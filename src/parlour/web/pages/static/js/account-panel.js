/** Shows the part of account.html that fits this browser's account. */

import { onAccountChange, readAccount, storedToken } from "./account.js";
import { all, one } from "./dom.js";

const panel = one("#account");

async function refresh() {
  const token = storedToken();
  const account = token ? await readAccount(token) : { email: undefined, hasGames: false };
  if (!account && storedToken() !== token) return; // it has changed meanwhile, and is being read again
  const state = !account ? "signed-out" : account.email ? "user" : "guest";
  const guestHasGames = state === "guest" && Boolean(account?.hasGames);
  const hadFocus = panel.contains(document.activeElement);
  for (const part of all("[data-state]", HTMLElement, panel)) part.hidden = part.dataset.state !== state;
  one("[data-email]", HTMLElement, panel).textContent = account?.email ?? "";
  one("[data-storage-warning]", HTMLElement, panel).hidden = !guestHasGames;
  panel.toggleAttribute("data-guest-has-games", guestHasGames);
  panel.hidden = false;
  if (hadFocus) panel.focus();
}

onAccountChange(refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());
// Signing up keeps the token, so no storage event tells the other tabs of it.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
