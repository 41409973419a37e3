/** Passing the phone round. It only ever goes forward, so nobody can turn back to the card before their own. */

import { all, on, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { stamp } from "/static/js/sentences.js";
import { asUser } from "../account.js";

const KEY = "werewolves.reveal";
const game = one("main").dataset.game;
const address = `/play/werewolves/games/${game}`;

const saved = JSON.parse(localStorage.getItem(KEY) ?? "{}");
/** @type {number} */
let seat = saved.game === game ? saved.seat : 0;

/** @param {HTMLTemplateElement} screen */
function show(screen) {
  one("#turn").replaceChildren(stamp(screen));
  one("#turn h1").focus();
}

function showFaceDown() {
  const screens = all("[data-face-down]", HTMLTemplateElement);
  if (screens.length === 0) return;
  Object.assign(one("progress"), { max: screens.length, value: seat });
  one("[data-open=skip]").hidden = seat >= screens.length;
  show(screens[seat] ?? one("#all-seen", HTMLTemplateElement));
}

async function start() {
  try {
    one("#cards").innerHTML = await asUser("GET", `${address}/reveal/cards`);
    showFaceDown();
  } catch (error) {
    if (!(error instanceof Refused && error.status === 401)) throw error;
    one("main > .row").hidden = true;
    show(one("#not-yours", HTMLTemplateElement));
  }
}

on("click", "[data-show]", () => show(all("[data-face-up]", HTMLTemplateElement)[seat]));
on("click", "[data-hide]", () => {
  localStorage.setItem(KEY, JSON.stringify({ game, seat: ++seat }));
  showFaceDown();
});
on("click", "[data-open=skip]", showFaceDown);
on("click", "[data-finish]", () => {
  localStorage.removeItem(KEY);
  location.replace(address); // so that the back button does not lead to the cards
});
// A phone that is locked with a card up must not wake with it.
document.addEventListener("visibilitychange", showFaceDown);
start();
