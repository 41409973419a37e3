/** Keeps the front page and a tournament's up to date, for as long as the server marks them `data-live`. */

import { one } from "/static/js/dom.js";
import { morph } from "/static/js/morph.js";
import { pauseUntilShown } from "/static/js/visibility.js";
import { freshPage } from "./fresh.js";

const PAUSE_MS = 1500;

async function keepFresh() {
  for (let latest = one("main"); latest.hasAttribute("data-live"); ) {
    await pauseUntilShown(PAUSE_MS);
    if (getSelection()?.toString()) continue;
    latest = one("main", HTMLElement, await freshPage());
    morph(one("main"), latest);
  }
}

keepFresh();
