/** The table screen. Its token is in the address, after the #, which a browser never sends. */

import "/static/js/count-down.js";
import { all, one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { say } from "/static/js/sentences.js";
import { arrange } from "./circle.js";
import { Narrator } from "./narrator.js";

const token = location.hash.slice(1);
const scene = one("#scene");
const ask = one("#ask", HTMLFormElement);

function watch() {
  const narrator = new Narrator(token);
  function onShown() {
    scene.hidden = false;
    document.body.classList.toggle("by-day", all(".phase .day").length > 0);
    for (const part of all(".centre > *")) part.hidden = !part.querySelector(":scope > :not([hidden])");
    arrange(scene);
    narrator.catchUp();
  }
  addEventListener("resize", () => arrange(scene));
  live(document.body, () => request("GET", "/play/werewolves/screen/scene", { token }), {
    stream: { path: "/werewolves/screen/events", token, isAudible: () => narrator.isOn },
    onShown,
    onError: askForCode,
  });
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

if (token) watch();
else ask.hidden = false;
