/** One tap hides all that is marked `secret`. It stays hidden through a reload. */

import { on, one } from "/static/js/dom.js";

const KEY = "werewolves.veiled";

export function showVeil() {
  const isVeiled = sessionStorage.getItem(KEY) === "true";
  document.body.toggleAttribute("data-veiled", isVeiled);
  one("[data-veil]").setAttribute("aria-pressed", String(isVeiled));
}

on("click", "[data-veil]", () => {
  sessionStorage.setItem(KEY, String(!document.body.hasAttribute("data-veiled")));
  showVeil();
});
