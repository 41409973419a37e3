/** A player's phone: shows what the server renders for its seat, and plays through the public API. */

import { on, one } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { isOfATable, isRefused, sayTooLate } from "/static/tables/api.js";
import { leaveIfUnseated, takeSeat, token } from "/static/tables/seat.js";
import { Narrator } from "../screen/narrator.js";
import { Keypad, forgetDraft } from "./keypad.js";
import { showPeek } from "./peek.js";

let call = "";
/** @type {Keypad | undefined} */
let keypad;
let isSending = false;
const narrator = token ? new Narrator(token) : undefined;
const refresh = takeSeat(onShown, isOfATable(token) ? "/seat/events" : "/werewolves/seat/events");

function onShown() {
  const { dataset } = one("[data-code]");
  if (dataset.newToken) location.hash = dataset.newToken;
  one("#seat").className = `phone ${dataset.mood ?? ""}`;
  showPeek();
  narrator?.catchUp();
  const before = call;
  call = dataset.call ?? "waiting";
  const keys = document.getElementById("keypad");
  keypad = keys ? new Keypad(keys, call, isSending) : undefined;
  if (!keypad) forgetDraft(); // a game master's undo can bring the same step back
  if (before && (call !== before || keypad?.isNew) && document.activeElement?.id !== "message") {
    scrollTo({ top: 0, behavior: "instant" });
    one("h1").focus({ preventScroll: true });
  }
}

/**
 * @param {object} play
 * @returns {Promise<boolean>} Whether it was taken.
 */
async function send(play) {
  const { turn, step } = one("[data-code]").dataset;
  const body = { ...play, turn: Number(turn), step: Number(step) };
  try {
    await request("POST", "/werewolves/seat/play", { token, body });
    return true;
  } catch (error) {
    if (!isRefused(error, 400)) throw error;
    sayTooLate(); // the keypad offers only what the rules allowed when it was drawn
    return false;
  }
}

async function confirm() {
  if (!keypad?.isReady || isSending) return;
  const { play } = keypad;
  const sentIn = call;
  let isTaken = false;
  isSending = true;
  keypad.mark("sending"); // at once, since the stream may bring the next view before the answer comes
  try {
    isTaken = !play || (await send(play));
  } finally {
    isSending = false;
    keypad?.mark(!isTaken && call === sentIn ? "failed" : "sent");
  }
  await refresh();
}

on("click", "[data-uses]", (key) => isSending || keypad?.tap(key));
on("click", "[data-confirm]", () => confirm().catch(leaveIfUnseated));
on("click", "[data-done]", ({ dataset }) => send({ action: dataset.done }).then(refresh).catch(leaveIfUnseated));
on("click", "[data-sign]", () =>
  send({ action: "vote", doesJudgeRequestAnotherVote: true }).then(refresh).catch(leaveIfUnseated),
);
