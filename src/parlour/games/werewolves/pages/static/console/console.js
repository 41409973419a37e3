/** The game master's console: shows what the server renders, and makes moves through the public API. */

import { asUser } from "/static/js/account.js";
import { all, on, one, setAria } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { toast } from "/static/js/notices.js";
import { isPassingRound } from "../setup/passing-round.js";
import { followPhones } from "../table/phones.js";
import { forgetAll, keep, recall } from "./kept.js";
import { Picker } from "./picker.js";
import { showTimer } from "./timer.js";
import { showVeil } from "./veil.js";

const SETTLING_MS = 400;

const root = one("#console");
const page = location.pathname.replace(/\/$/, "");
const game = page.replace("/play", "");

/** The step of the game that is on the screen. */
let shown = "";
/** What that step asks. The choices and the timer belong to it, so they outlast a player who leaves. */
let question = "";
/** The version of the game when it was last asked for. */
let version = 0;
let listen = async () => {};
let isMoving = false;
let settling = 0;
let forecasting = new AbortController();
/** @type {Picker | undefined} */
let picker;

/** @param {import("./picker.js").Draft} [draft] The choices to start from. */
async function show(draft) {
  const screen = await asUser("GET", `${page}/screen`);
  forecasting.abort();
  root.innerHTML = screen;
  shown = String(one(".screen").dataset.step);
  question = String(one(".screen").dataset.question);
  const choices = root.querySelector(".picker");
  picker = undefined;
  if (choices instanceof HTMLElement) {
    if (draft) keep(`draft ${question}`, draft);
    picker = new Picker(choices, recall(`draft ${question}`), onPicked);
  }
  showVeil();
  showTimer(`timer ${question}`);
  scrollTo({ top: 0, behavior: "instant" });
  one("h1").focus({ preventScroll: true });
  forecast();
}

function onPicked() {
  keep(`draft ${question}`, picker?.draft);
  settle(false);
  forecast();
}

/** A play can be confirmed only once the screen says what will come of it. */
async function forecast() {
  if (!picker) return;
  forecasting.abort();
  forecasting = new AbortController();
  const confirm = one("[data-confirm]", HTMLButtonElement);
  for (const button of all("[data-confirm], .ways-out button", HTMLButtonElement)) button.disabled = true;
  confirm.textContent = String(picker.isEmpty ? confirm.dataset.empty : confirm.dataset.chosen);
  const told = await asUser("POST", `${page}/forecast`, { body: picker.play, signal: forecasting.signal });
  one("#forecast").innerHTML = told;
  const { dataset } = one(".forecast");
  if (dataset.step === shown) confirm.disabled = !("isLegal" in dataset);
  else if (!isMoving) await catchUp();
}

async function isStale() {
  const now = await asUser("GET", `${page}/version`);
  version = now.version;
  return now.step !== shown;
}

/** @param {import("../table/phones.js").Heard} heard */
async function hear(heard) {
  if (isMoving) return; // it listens again once the move is made
  if (heard.step !== shown) {
    if ((await isStale()) && !isMoving) await show().then(() => settle(true));
    listen();
  } else if (picker?.hear(heard)) {
    keep(`draft ${question}`, picker.draft);
    forecast();
  }
}

async function catchUp() {
  await show();
  toast(String(root.dataset.movedOn));
}

/**
 * Makes a move on the game as it is shown, or not at all. Every tab uses the version as its Idempotency-Key, so even
 * when two pass the check at the same instant, the server takes only one.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {() => Promise<void>} [onMade]
 */
async function move(method, path, body, onMade = () => show()) {
  if (isMoving) return;
  isMoving = true;
  setAria(root, "busy", true);
  try {
    if (await isStale()) await catchUp();
    else await asUser(method, game + path, { body, key: `console-${version}` }).then(onMade, explain);
  } finally {
    isMoving = false;
    setAria(root, "busy", false);
    settle(true);
    listen();
  }
}

/** @param {unknown} error */
async function explain(error) {
  if (await isStale()) await catchUp();
  else if (typeOf(error) === "GAME_MASTER_HAS_ON_GOING_GAMES") toast(String(root.dataset.anotherPlaying));
  else throw error;
}

/** @param {unknown} error */
function typeOf(error) {
  return error instanceof Refused ? error.body?.type : undefined;
}

/**
 * Buttons that the server's answer or a phone puts under the finger take no tap for a moment, or until something is picked.
 * @param {boolean} isSettling
 */
function settle(isSettling) {
  clearTimeout(settling);
  root.toggleAttribute("data-settling", isSettling);
  if (isSettling) settling = setTimeout(settle, SETTLING_MS, false);
}

/** The name under which the choices of the last play are kept. */
function lastPlay() {
  return `play.${one("[data-undo]", HTMLButtonElement).value}`;
}

/** @param {string} past A question that is no longer asked. */
function forget(past) {
  keep(`draft ${past}`, undefined);
  keep(`timer ${past}`, undefined);
}

/**
 * A move that is undone comes back as it was tapped, so that one wrong voter doesn't cost the whole vote.
 * @param {unknown} body
 */
function play(body) {
  const draft = structuredClone(picker?.draft);
  return move("POST", "/play", body, async () => {
    forget(question);
    await show();
    keep(lastPlay(), draft);
  });
}

/**
 * @param {string} method
 * @param {string} path
 */
function takeOut(method, path) {
  // The phones start the step afresh, and their silence must not take back a sign that they gave before.
  const draft = picker && { ...structuredClone(picker.draft), heard: undefined };
  return move(method, path, undefined, async () => {
    keep(`draft ${question}`, draft);
    await show();
    keep(lastPlay(), draft);
  });
}

/** @param {string} text */
function pin(text) {
  return move("PUT", `/players/${one("#note").dataset.player}/note`, { text });
}

on("click", "[data-confirm]", () => play(picker?.play));
on("click", "[data-lot]", () => play(picker?.playByLot));
on("click", "[data-run-off]", ({ dataset }) => {
  picker?.holdRunOff(String(dataset.runOff).trim().split(" "));
  onPicked();
});
on("click", "[data-remove]", (button) => takeOut("DELETE", `/players/${button.getAttribute("value")}`));
on("click", "[data-kill]", (button) => takeOut("POST", `/players/${button.getAttribute("value")}/kill`));
on("submit", "#note", (form, event) => {
  event.preventDefault();
  return pin(one("input", HTMLInputElement, form).value);
});
on("click", "[data-unpin]", () => pin(""));
on("click", "[data-undo]", () =>
  move("POST", "/undo", undefined, async () => {
    const undone = question;
    await show(recall(lastPlay()));
    if (question !== undone) forget(undone);
    toast(String(root.dataset.undone));
  }),
);
on("click", "[data-restart]", () =>
  move("PATCH", "/reset", undefined, () => {
    forgetAll();
    return show();
  }),
);
on("click", "[data-cancel]", () => move("PATCH", "", { status: "canceled" }));
on("click", "[data-leaving]", async ({ dataset }) => {
  if (await isStale()) return catchUp();
  const question = await asUser("GET", `${page}/leaving?seat=${dataset.leaving}`);
  const dialog = one("#leaving", HTMLDialogElement);
  dialog.innerHTML = question;
  dialog.showModal();
  settle(true);
});

document.addEventListener("visibilitychange", async () => {
  if (!document.hidden && shown && !isMoving && (await isStale()) && !isMoving) await catchUp();
});

async function start() {
  try {
    await show();
    listen = followPhones(page, hear);
  } catch (error) {
    if (!["GAME_DOESNT_BELONG_TO_USER", "BAD_REQUEST"].includes(typeOf(error))) throw error;
    root.hidden = true;
    one("#not-yours").hidden = false;
  }
}

// The back button must not hand the secrets to a player who holds the phone, not even from the browser's cache.
addEventListener("pagehide", () => (root.hidden = true));
addEventListener("pageshow", (event) => event.persisted && location.reload());
if (isPassingRound(page)) location.replace(`${page}/reveal`);
else start();
