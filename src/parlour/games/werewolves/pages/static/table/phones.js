/** The console's ear: what the players do on their phones while a game master leads. */

import { asUser, storedToken } from "/static/js/account.js";
import { one } from "/static/js/dom.js";
import { live } from "/static/js/live.js";
import { follow } from "/static/js/stream.js";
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
  /** @type {Element | null} */
  let shown = null;
  let [count, isFollowingTable] = [0, false];

  function onShown() {
    const { heard, table } = one("[data-heard]").dataset;
    if (table && !isFollowingTable) follow(`/tables/${table}/events`, { token: storedToken(), onEvents: onTableEvents });
    isFollowingTable = true;
    const list = document.querySelector(".talk .messages");
    // The console is drawn afresh at each step, and then it is another list.
    if (list && (list !== shown || list.children.length !== count)) list.scrollTop = list.scrollHeight;
    [shown, count] = [list, list?.children.length ?? 0];
    return onHeard(JSON.parse(String(heard)));
  }

  /** @param {{type: string}[]} events */
  const onTableEvents = (events) => events.some(({ type }) => type !== "game") && refresh();
  const stream = { path: `${page.replace("/play", "")}/events`, token: storedToken() };
  const refresh = live(document.body, () => asUser("GET", `${page}/phones`), { stream, onShown });
  return refresh;
}
