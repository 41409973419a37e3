/** A saved match: the arena's page, fed from the JSON that it holds. */

import { one } from "/static/js/dom.js";
import { go, onEvents } from "../arena/match.js";
import { showTrace } from "./trace.js";

const { events, trace } = JSON.parse(one("#saved").textContent ?? "");
onEvents(events);
if (trace) showTrace(trace, events[0].players);
if (!location.hash) go("paused", trace ? 1 : 0);
