/** The console's ear: what the players do on their phones while a game master leads. */

import { one } from "/static/js/dom.js";
import { follow } from "/static/js/stream.js";
import { asUser, storedToken } from "../account.js";
import "./handover.js";
import { inTurn, showParts } from "./live.js";

/**
 * @typedef {object} Heard
 * @property {string} step The one that it belongs to.
 * @property {Record<string, string>} ballots Each voter's choice, which is empty if he abstains.
 * @property {Record<string, boolean>} toggles The judge's sign and the vile father's infection.
 */

/**
 * Keeps table/phones.html up to date, and returns a function that does so at once.
 * @param {string} page The console's address.
 * @param {(heard: Heard) => unknown} onHeard
 */
export function followPhones(page, onHeard) {
  const listen = inTurn(async () => {
    showParts(document, await asUser("GET", `${page}/phones`));
    await onHeard(JSON.parse(String(one("[data-heard]").dataset.heard)));
  });
  follow(`${page.replace("/play", "")}/events`, { token: storedToken(), onOpen: listen, onEvents: listen });
  return listen;
}
