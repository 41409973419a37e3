/** The buttons of tables/pieces.html: showing a pass as a QR code, muting a seat, and handing it over. */

import { on, one } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { HOME, asHost, keptPlayer } from "./api.js";

/**
 * It lies outside whatever holds the button, which a handover renders afresh.
 * @param {string | undefined} token
 */
async function showPass(token) {
  const sheet = await request("GET", `${HOME}/pass`, { token });
  document.querySelector("#pass")?.remove();
  document.body.insertAdjacentHTML("beforeend", sheet);
  one("#pass", HTMLDialogElement).showModal();
}

on("click", "[data-show-pass]", ({ dataset }) => showPass(dataset.showPass));
on("focusin", "#pass input", (link) => /** @type {HTMLInputElement} */ (link).select());

/** @param {HTMLElement} button */
const seatOf = (button) => /** @type {HTMLElement} */ (button.closest("[data-seat-path]"));

on("click", "[data-mute]", (button) =>
  asHost("PUT", `${seatOf(button).dataset.seatPath}/mute`, { body: { isMuted: button.dataset.mute === "true" } }),
);
on("click", "[data-hand-to]", async (button) => {
  const seat = seatOf(button);
  if (seat.dataset.warning && !confirm(seat.dataset.warning)) return;
  button.closest("dialog")?.close();
  const [path, to] = [String(seat.dataset.seatPath), button.dataset.handTo];
  const withControls = path.startsWith("/tables/") && path.endsWith(`/${keptPlayer()}`);
  const pass = await asHost("POST", `${path}/handover`, { body: withControls ? { to, withControls } : { to } });
  if (pass) await showPass(pass.token);
});
