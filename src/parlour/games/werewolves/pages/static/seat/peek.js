/** The card shows only while its button is held, and no secret stays up on a phone that is put away. */

import { all, on, setAria } from "/static/js/dom.js";

let isPeeking = false;

export function showPeek(wanted = isPeeking) {
  isPeeking = wanted;
  document.body.toggleAttribute("data-peeking", wanted);
  for (const button of all("[data-peek]")) setAria(button, "expanded", wanted);
}

on("pointerdown", "[data-peek]", () => showPeek(true));
on("contextmenu", "[data-peek]", (_button, event) => event.preventDefault());
on("focusout", "[data-peek]", () => showPeek(false));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => showPeek(false));

for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  on(type, "[data-peek]", (_button, event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    showPeek(type === "keydown");
  });
}
// A screen reader can't hold: it sends a bare click, which turns the card over until the next.
on("click", "[data-peek]", (_button, event) => event.detail === 0 && showPeek(!isPeeking));

document.addEventListener("visibilitychange", () => {
  showPeek(false);
  for (const sheet of all("#secrets", HTMLDialogElement)) sheet.close();
});
