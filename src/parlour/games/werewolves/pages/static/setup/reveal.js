/** Passing the phone round. Players can only go forward. Turning back to an earlier card is for the game master. */

import { asUser } from "/static/js/account.js";
import { all, on, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { stamp } from "/static/js/sentences.js";
import { handOver, takeBack } from "./passing-round.js";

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
  one("[data-open=turn-back]").hidden = seat === 0;
  all("[data-turn-to]").forEach((button, place) => (button.hidden = place >= seat));
  show(screens[seat] ?? one("#all-seen", HTMLTemplateElement));
}

/** @param {number} next */
function turnTo(next) {
  seat = next;
  localStorage.setItem(KEY, JSON.stringify({ game, seat }));
  showFaceDown();
}

async function start() {
  try {
    one("#cards").innerHTML = await asUser("GET", `${address}/reveal/cards`);
    one("#earlier").replaceChildren(...all("[data-turn-to]"));
    handOver(address);
    showFaceDown();
  } catch (error) {
    if (!(error instanceof Refused && error.status === 401)) throw error;
    one("main > .row").hidden = true;
    show(one("#not-yours", HTMLTemplateElement));
  }
}

on("click", "[data-show]", () => show(all("[data-face-up]", HTMLTemplateElement)[seat]));
on("click", "[data-hide]", () => turnTo(seat + 1));
on("click", "[data-turn-to]", ({ dataset }) => turnTo(Number(dataset.turnTo)));
on("click", "[data-open]", showFaceDown);
on("click", "[data-finish]", () => {
  localStorage.removeItem(KEY);
  takeBack(address);
  location.replace(address); // so that the back button does not lead to the cards
});
// A phone that is locked with a card up must not wake with it.
document.addEventListener("visibilitychange", showFaceDown);
addEventListener("pageshow", (event) => event.persisted && location.reload());
start();
