/** A match's page: it follows the newest round, or replays those that it has. */

import "/static/js/count-down.js";
import { all, on, one } from "/static/js/dom.js";
import { live } from "/static/js/live.js";
import { follow } from "/static/js/stream.js";
import { freshPage } from "./fresh.js";
import { showField, showScore, showVerdict } from "./scene.js";
import { Timeline } from "./timeline.js";

// However short the rounds, the field changes no faster than this, so that it can be read and never strobes.
const SHORTEST_BEAT_MS = 340;
const LONGEST_ANIMATION_MS = 800;
const WAITING_PAUSE_MS = 1500;

const page = one(".match");
const scrubber = one("#scrubber", HTMLInputElement);
const speed = one("#speed", HTMLSelectElement);
export const timeline = new Timeline();
const stream = new AbortController();

const bookmark = /^#(\d+)$/.exec(location.hash);
/** @typedef {"following" | "playing" | "paused"} Mode */
/** @type {Mode} */
let mode = bookmark ? "paused" : "following";
/** In frames, with a fraction while it plays. */
let position = Number(bookmark?.[1] ?? 0);
let lastTick = 0;
let nextBeat = 0;
let isScheduled = false;
/** @type {import("./timeline.js").Frame | undefined} */
let onField;

const current = () => (mode === "following" ? timeline.last : Math.min(Math.floor(position), timeline.last));
const isMoving = () => mode === "playing" || (mode === "following" && !timeline.ending);

function schedule() {
  if (!isScheduled) requestAnimationFrame(draw);
  isScheduled = true;
}

function draw() {
  const now = performance.now();
  isScheduled = false;
  if (mode === "playing") {
    position += (Math.min(now - lastTick, 250) * Number(speed.value)) / 1000; // a hidden tab gets no frames
    if (position >= timeline.last) go("following");
    schedule();
  }
  lastTick = now;

  const at = current();
  const isLive = mode === "following" && !timeline.ending;
  page.toggleAttribute("data-playing", isMoving());
  one("#live").hidden = !isLive;
  one("#replay").hidden = isLive;
  Object.assign(scrubber, { max: timeline.last, value: at });
  showVerdict(at === timeline.last ? timeline.ending : null);
  if (!timeline.frames.length || !document.querySelector("[data-player]")) return;

  showScore(timeline, at);
  if (onField === timeline.frames[at]) return;
  if (isMoving() && now < nextBeat) return schedule();
  const pace = isLive ? Number(page.dataset.roundMillis) : 1000 / Number(speed.value);
  showField(timeline, at, Math.min(0.8 * Math.max(pace, SHORTEST_BEAT_MS), LONGEST_ANIMATION_MS));
  [onField, nextBeat] = [timeline.frames[at], now + SHORTEST_BEAT_MS];
  page.dispatchEvent(new CustomEvent("frame", { detail: at }));
}

/**
 * @param {Mode} wanted
 * @param {number} [frame]
 */
export function go(wanted, frame = current()) {
  [mode, position, lastTick] = [wanted, Math.max(0, Math.min(frame, timeline.last)), performance.now()];
  schedule();
  keepPlace();
}

let keeping = 0;

/** In the address, for a reload or a link. Not at once, because browsers limit how often it may change. */
function keepPlace() {
  clearTimeout(keeping);
  keeping = setTimeout(() => history.replaceState(null, "", mode === "following" ? location.pathname : `#${current()}`), 200);
}

function togglePlay() {
  if (isMoving()) go("paused");
  else go("playing", timeline.ending && current() === timeline.last ? 0 : current());
}

/** @param {number} rounds */
const step = (rounds) => go("paused", current() + rounds);

/** @param {number} notches */
function changeSpeed(notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
}

const toggleFullscreen = () => (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen?.());
one("#fullscreen").hidden = !document.fullscreenEnabled;

/** The page was opened before the teams were seated. */
async function seatPlayers() {
  const fresh = await freshPage();
  one("#pitch").replaceWith(one("#pitch", HTMLElement, fresh));
  all("[data-team]", HTMLElement, fresh).forEach((name, side) => all("[data-team]")[side].replaceWith(name));
  document.title = one("h1").textContent = one("h1", HTMLElement, fresh).textContent;
  one("#verdict").replaceChildren();
  schedule();
}

/** What the result means in a tournament is known only once the match is over. */
async function learnSequel() {
  const sequel = one("#sequel", HTMLElement, await freshPage());
  if (sequel.innerHTML === one("#sequel").innerHTML) return;
  one("#sequel").replaceWith(sequel);
  one("#verdict").replaceChildren();
  schedule();
}

// A check-in is no event.
const waiting = document.getElementById("waiting");
if (waiting) {
  const load = async () => (await freshPage()).getElementById("waiting")?.innerHTML;
  live(waiting, load, { poll: { ms: WAITING_PAUSE_MS, while: () => waiting.isConnected } });
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  " ": togglePlay,
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  PageUp: () => step(-10),
  PageDown: () => step(10),
  Home: () => go("paused", 0),
  End: () => go("following"),
  "+": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  f: toggleFullscreen,
};

on("keydown", "body", (_, event) => {
  const isTaken = /** @type {Element} */ (event.target).closest(event.key === " " ? "button, select" : "select");
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
on("click", "#play", togglePlay);
on("click", "[data-step]", (button) => step(Number(button.dataset.step)));
on("click", "#latest", () => go("following"));
on("click", "#fullscreen", toggleFullscreen);
// Space presses the button that has the focus, so a click must not leave it on any but this one.
on("click", ".controls button", (button, { detail }) => (detail || button.id === "fullscreen") && one("#play").focus());
on("input", "#scrubber", () => go("paused", scrubber.valueAsNumber));

/** @param {any[]} events */
export function onEvents(events) {
  for (const event of events) timeline.add(event);
  if (events.some(({ type }) => type === "started") && !document.querySelector("[data-player]")) seatPlayers();
  if (timeline.ending) stream.abort();
  if (timeline.ending && document.getElementById("sequel")) learnSequel();
  if (timeline.ending || timeline.frames.length) waiting?.remove();
  schedule();
}

// A saved replay has no id, and brings its own events.
if (page.dataset.match) follow(`/ctc/arena/${page.dataset.match}/events`, { signal: stream.signal, onEvents });
