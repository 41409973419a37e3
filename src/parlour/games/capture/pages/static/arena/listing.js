/** Keeps the front page and a tournament's up to date, for as long as the server marks them `data-live`. */

import "/static/js/count-down.js";
import { one } from "/static/js/dom.js";
import { live } from "/static/js/live.js";
import { freshPage } from "./fresh.js";

const PAUSE_MS = 1500;

const main = one("main");
let isLive = main.hasAttribute("data-live");

// A change would take the selection away.
const isSelecting = () => Boolean(getSelection()?.toString());
document.addEventListener("selectionchange", () => (one("#paused").hidden = !isSelecting() || !main.hasAttribute("data-live")));

async function load() {
  if (isSelecting()) return;
  isLive = false; // a page that is refused is not asked for again
  const latest = one("main", HTMLElement, await freshPage());
  isLive = latest.hasAttribute("data-live");
  main.toggleAttribute("data-live", isLive);
  return latest.innerHTML;
}

if (isLive) live(main, load, { poll: { ms: PAUSE_MS, while: () => isLive } });
