/** A player's phone: shows what the server renders for its seat, and plays through the public API. */

import { on, one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { toast } from "/static/js/notices.js";
import { keep } from "../console/kept.js";
import { mountHostControls } from "../table/host-controls.js";
import { Keypad } from "./keypad.js";
import { showPeek } from "./peek.js";
import { keepToken, keptToken } from "./token.js";

const root = one("#seat");
const token = location.hash.slice(1) || keptToken();
const hostControls = document.createElement("div");

let call = "";
/** @type {Keypad | undefined} */
let keypad;
let isSeated = false;
let isSending = false;
let refresh = async () => {};

function onShown() {
  if (!isSeated) sit();
  showPeek();
  if (!hostControls.isConnected) one("#host").append(hostControls);
  const before = call;
  call = String(one("[data-call]").dataset.call);
  const keys = document.getElementById("keypad");
  keypad = keys ? new Keypad(keys, call) : undefined;
  if (!keypad) keep("keypad", call, undefined); // a game master's undo can bring the same step back
  if (before && (call !== before || keypad?.isNew)) {
    scrollTo({ top: 0, behavior: "instant" });
    one("h1").focus({ preventScroll: true });
  }
}

/**
 * @param {unknown} body
 * @returns {Promise<boolean>} Whether it was taken.
 */
async function send(body) {
  try {
    await request("POST", "/werewolves/seat/play", { token, body });
    return true;
  } catch (error) {
    if (!(error instanceof Refused && error.status === 400)) throw error;
    toast(String(root.dataset.tooLate)); // the keypad offers only what the rules allowed when it was drawn
    return false;
  }
}

async function confirm() {
  if (!keypad?.isReady || isSending) return;
  const { play } = keypad;
  const sentIn = call;
  let isTaken = false;
  isSending = true;
  keypad.markSent(true); // at once, since the stream may bring the next view before the answer comes
  try {
    isTaken = !play || (await send(play));
  } finally {
    isSending = false;
    if (!isTaken && call === sentIn) keypad?.markSent(false);
  }
  await refresh();
}

/** @param {string} id */
function turnAway(id) {
  root.replaceChildren();
  one(id).hidden = false;
  one(`${id} h1`).focus();
}

/** @param {unknown} error */
function leaveIfUnseated(error) {
  if (!(error instanceof Refused && error.status === 401)) throw error;
  history.replaceState(null, "", location.pathname);
  turnAway("#seat-gone");
}

/** Only once the seat has been shown, so that a wrong link can't cost this phone the seat that it has. */
function sit() {
  isSeated = true;
  keepToken(String(token));
  history.replaceState(null, "", location.pathname);
  mountHostControls(hostControls, String(token));
}

on("click", "[data-uses]", (key) => isSending || keypad?.tap(key));
on("click", "[data-confirm]", () => confirm().catch(leaveIfUnseated));
on("click", "[data-sign]", () =>
  send({ action: "vote", doesJudgeRequestAnotherVote: true }).then(refresh).catch(leaveIfUnseated),
);
addEventListener("hashchange", () => location.reload());

if (token) {
  refresh = live(root, () => request("GET", "/play/werewolves/seat/view", { token }), {
    stream: { path: "/werewolves/seat/events", token },
    onShown,
    onError: leaveIfUnseated,
  });
} else turnAway("#no-seat");
