/** Keeps the front page and a tournament's up to date, for as long as the server marks them `data-live`. */

import { one } from "/static/js/dom.js";
import { morph } from "/static/js/morph.js";
import { freshPage } from "./fresh.js";

const PAUSE_MS = 1500;

async function keepFresh() {
  for (let latest = one("main"); latest.hasAttribute("data-live"); ) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (document.hidden || getSelection()?.toString()) continue;
    latest = one("main", HTMLElement, await freshPage());
    morph(one("main"), latest);
  }
}

keepFresh();
