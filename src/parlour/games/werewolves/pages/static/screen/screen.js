/** The table screen. Its token is in the address, after the #, which a browser never sends. */

import { all, one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { say } from "../setup/sentences.js";
import "../table/countdown.js";
import { followTable, inTurn, showParts } from "../table/live.js";
import { arrange } from "./circle.js";
import { Narrator } from "./narrator.js";

const token = location.hash.slice(1);
const scene = one("#scene");
const ask = one("#ask", HTMLFormElement);

async function watch() {
  const narrator = new Narrator(token);
  const refresh = inTurn(async () => {
    showParts(document, await request("GET", "/play/werewolves/screen/scene", { token }));
    scene.hidden = false;
    document.body.classList.toggle("by-day", all(".phase .day").length > 0);
    for (const part of all(".centre > *")) part.hidden = !part.querySelector(":scope > :not([hidden])");
    arrange(scene);
    narrator.catchUp();
  });
  addEventListener("resize", () => arrange(scene));
  await followTable(token, refresh, () => narrator.isOn);
}

/** @param {unknown} error */
function askForCode(error) {
  if (!(error instanceof Refused && ask.querySelector(`[data-say="${error.body?.type}"]`))) throw error;
  [scene.hidden, ask.hidden] = [true, false];
  say(ask, { [error.body.type]: true });
}

ask.addEventListener("submit", (event) => {
  event.preventDefault();
  const code = ask.code.value.replace(/\W/g, "");
  if (!code) return say(ask, { NOT_FOUND: true });
  request("GET", `/werewolves/tables/${code}/screen`).then((pass) => (location.hash = pass.token), askForCode);
});
addEventListener("hashchange", () => location.reload());

if (token) watch().catch(askForCode);
else ask.hidden = false;
