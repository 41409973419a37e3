/** The host's controls during a game: on the table's page, and on that of his own seat. */

import { on } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { unlessBusy } from "/static/js/taps.js";
import { asUser } from "../account.js";
import { keptToken } from "../seat/token.js";
import "./handover.js";
import { hostedCode, rememberTable } from "./hosting.js";

const STYLES = "/static/werewolves/table/pieces.css";

/**
 * Fills the element, and keeps it up to date, if this browser hosts the seat's table. Call it once.
 * @param {HTMLElement} element One that the page never replaces.
 * @param {string} [token] The seat's.
 */
export async function mountHostControls(element, token = keptToken() ?? "") {
  const code = hostedCode(token);
  if (!code) return;
  try {
    const table = await asUser("GET", `/werewolves/tables/${code}`);
    rememberTable(table);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLES }));
    live(element, () => fetchHostControls(code), { stream: { path: "/werewolves/screen/events", token: table.screen.token } });
  } catch (error) {
    // He has signed out since, and is a player like any other.
    if (!(error instanceof Refused && error.body?.type === "GAME_DOESNT_BELONG_TO_USER")) throw error;
  }
}

/** @param {string} code */
export function fetchHostControls(code) {
  return asUser("GET", `/play/werewolves/tables/${code}/controls`);
}

/**
 * @param {HTMLElement} button
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
async function command(button, method, path, body) {
  const controls = /** @type {HTMLElement} */ (button.closest(".host-controls"));
  await unlessBusy(controls, () => asUser(method, `/werewolves/tables/${controls.dataset.code}${path}`, { body }));
}

on("click", "[data-clock]", (button) => {
  const { clock, step } = button.dataset;
  return command(button, "POST", "/clock", { change: clock, step: step ? Number(step) : undefined });
});
on("click", "[data-cancel-table]", (button) => command(button, "DELETE", ""));
