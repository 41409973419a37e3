/** The table screen: the circle and its narrator. */

import { all, one } from "/static/js/dom.js";
import { isOfATable } from "/static/tables/api.js";
import { showScreen, token } from "/static/tables/screen.js";
import { arrange } from "./circle.js";
import { Narrator } from "./narrator.js";

const scene = one("#scene");
const messages = one(".messages");
const narrator = new Narrator(token);

function onShown() {
  document.body.classList.toggle("by-day", all(".phase .day").length > 0);
  for (const part of all(".centre > *")) part.hidden = !part.querySelector(":scope > :not([hidden])");
  arrange(scene);
  messages.scrollTop = messages.scrollHeight; // where not all fit, the newest must
  narrator.catchUp();
}

addEventListener("resize", () => scene.hidden || arrange(scene));
showScreen(onShown, { path: isOfATable(token) ? "/screen/events" : "/werewolves/screen/events", isAudible: () => narrator.isOn });
