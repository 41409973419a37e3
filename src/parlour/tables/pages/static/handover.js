/** The buttons of tables/pieces.html: showing a pass as a QR code, and handing a seat over. */

import { asUser } from "/static/js/account.js";
import { on, one } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { HOME } from "./api.js";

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

on("click", "[data-hand-to]", async (button) => {
  const seat = /** @type {HTMLElement} */ (button.closest("[data-seat-path]"));
  button.closest("dialog")?.close();
  const pass = await asUser("POST", `${seat.dataset.seatPath}/handover`, { body: { to: button.dataset.handTo } });
  if (pass) await showPass(pass.token);
});
