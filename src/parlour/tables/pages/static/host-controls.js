/** The host's controls: on the table's page, and on that of his own seat. */

import { storedToken } from "/static/js/account.js";
import { on } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { patch } from "/static/js/patch.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { HOME, asHost, isRefused, seatHasControls, unlessTooLate } from "./api.js";
import "./handover.js";

/**
 * Whether this browser hosts the table. A host who has been signed out is a player like any other.
 * @param {string | undefined} code
 */
export async function isHostOf(code) {
  if (seatHasControls(code)) return true;
  const token = storedToken();
  if (!token || !code) return false;
  try {
    return (await request("GET", "/tables", { token })).some((/** @type {{code: string}} */ table) => table.code === code);
  } catch (error) {
    if (isRefused(error, 401)) return false;
    throw error;
  }
}

/**
 * @param {Element} element
 * @param {string} code
 */
export async function showHostControls(element, code) {
  patch(element, await asHost("GET", `${HOME}/tables/${code}/controls`));
}

/**
 * @param {HTMLElement} button
 * @param {string} path
 * @param {unknown} [body]
 */
async function command(button, path, body) {
  const controls = /** @type {HTMLElement} */ (button.closest(".host-controls"));
  const code = String(controls.dataset.code);
  await unlessBusy(controls, () => asHost("POST", `/tables/${code}/${path}`, { body }).catch(unlessTooLate));
  // A step can end without a change in what this page is shown, and so without an event.
  if (controls.parentElement) await showHostControls(controls.parentElement, code);
}

on("click", "[data-clock]", (button) => {
  const { clock, step } = button.dataset;
  return command(button, "clock", { change: clock, step: step ? Number(step) : undefined });
});
on("click", "[data-keep]", ({ dataset }) => asHost("PUT", `/tables/${dataset.keep}/keep`, { body: { isKept: dataset.isKept !== "true" } }));
on("click", "[data-turn-away]", ({ dataset }) => asHost("DELETE", String(dataset.turnAway)));
on("click", "[data-cancel-table]", (button) => command(button, "cancel"));

on("click", "[data-again]", (button) =>
  unlessBusy(button, async () => {
    const path = `/tables/${button.dataset.again}`;
    await asHost("POST", `${path}/again`).catch((error) => {
      if (!isRefused(error, 409)) throw error; // done on another device: the table's page shows how things stand
    });
    if (location.pathname !== HOME + path) await leaveFor(HOME + path);
  }),
);

on("click", "[data-rematch]", (button) =>
  unlessBusy(button, async () => {
    const path = `/tables/${button.dataset.rematch}`;
    await asHost("POST", `${path}/rematch`).catch((error) => {
      if (!(isRefused(error, 409) && error.body?.code === "game-not-over")) throw error; // done on another device
    });
    // Whoever leads the game goes to its console. A seat and the table's page follow by themselves.
    const controls = new DOMParser().parseFromString(await asHost("GET", `${HOME}${path}/controls`), "text/html");
    const lead = controls.querySelector("[data-lead]")?.getAttribute("href");
    if (lead || !button.closest(".host-controls")) await leaveFor(lead ?? HOME + path);
  }),
);
on("click", "[data-close-table]", (button) =>
  unlessBusy(button, async () => {
    await asHost("DELETE", `/tables/${button.dataset.closeTable}`);
    await leaveFor(HOME);
  }),
);
