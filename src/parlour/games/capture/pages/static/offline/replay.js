/** A saved match: the arena's page, fed from the JSON that it holds. */

import { one } from "/static/js/dom.js";
import { go, onEvents } from "../arena/match.js";

const { events } = JSON.parse(one("#saved").textContent ?? "");
onEvents(events);
if (!location.hash) go("paused", 0);
