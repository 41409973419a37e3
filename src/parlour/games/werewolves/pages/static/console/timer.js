/** The debate timer. It counts to an instant, so a locked phone or a reload doesn't stop it. */

import { on, one } from "/static/js/dom.js";
import { toast } from "/static/js/notices.js";
import { keep, recall } from "./kept.js";

const debateMs = () => 1000 * Number(document.querySelector(".timer")?.getAttribute("data-seconds"));

let keptAs = "";
/** @type {{left: number, endsAt?: number}} `endsAt` while it runs. */
let clock = { left: 0 };

/** @param {string} name Under which this debate's clock is kept. */
export function showTimer(name) {
  keptAs = name;
  clock = recall(keptAs) ?? { left: debateMs() };
  paint();
}

function timeLeft() {
  return Math.max(0, clock.endsAt ? clock.endsAt - Date.now() : clock.left);
}

/**
 * @param {number} left
 * @param {boolean} isRunning
 */
function set(left, isRunning) {
  clock = { left, endsAt: isRunning ? Date.now() + left : undefined };
  keep(keptAs, clock);
  paint();
}

function paint() {
  const timer = document.querySelector(".timer");
  if (!(timer instanceof HTMLElement)) return;
  const seconds = Math.ceil(timeLeft() / 1000);
  one("[role=timer]").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  one("[data-timer=toggle]").setAttribute("aria-pressed", String(Boolean(clock.endsAt)));
  timer.classList.toggle("is-up", seconds === 0);
  if (clock.endsAt && seconds === 0) {
    set(0, false);
    toast(String(timer.dataset.timeUp));
  }
}

on("click", "[data-timer]", ({ dataset }) => {
  if (dataset.timer === "toggle") set(timeLeft() || debateMs(), !clock.endsAt);
  else set(Math.max(0, timeLeft() + 1000 * Number(dataset.timer)), Boolean(clock.endsAt));
});

setInterval(() => clock.endsAt && paint(), 250);
