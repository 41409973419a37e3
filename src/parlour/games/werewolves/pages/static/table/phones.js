/** The console's ear: what the players do on their phones while a game master leads. */

import { asUser, storedToken } from "/static/js/account.js";
import { one } from "/static/js/dom.js";
import { live } from "/static/js/live.js";
import "/static/tables/host-controls.js";

/**
 * @typedef {object} Heard
 * @property {string} step The one that it belongs to.
 * @property {Record<string, string>} ballots Each voter's choice, which is empty if he abstains.
 * @property {Record<string, boolean>} toggles The judge's sign and the vile father's infection.
 * @property {Record<string, string[]>} chosen What they agree on in a play that is no vote, by the picker's groups.
 */

/**
 * Keeps table/phones.html up to date, and returns a function that does so at once.
 * @param {string} page The console's address.
 * @param {(heard: Heard) => unknown} onHeard
 */
export function followPhones(page, onHeard) {
  return live(document.body, () => asUser("GET", `${page}/phones`), {
    stream: { path: `${page.replace("/play", "")}/events`, token: storedToken() },
    onShown: () => onHeard(JSON.parse(String(one("[data-heard]").dataset.heard))),
  });
}
