/** Answering a prompt: with one button, or with toggles and a confirmation. */

import { all, on, one } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { unlessBusy } from "/static/js/taps.js";
import { unlessTooLate } from "/static/tables/api.js";
import { leaveIfUnseated, takeSeat, token } from "/static/tables/seat.js";

/** @param {HTMLElement} choice */
const pickedIn = (choice) => all("input:checked", HTMLInputElement, choice);

/** @param {HTMLElement} choice */
function fits(choice) {
  const count = pickedIn(choice).length;
  return count >= Number(choice.dataset.least) && count <= Number(choice.dataset.most);
}

function showReadiness() {
  for (const button of all("#confirm", HTMLButtonElement)) button.disabled = !all(".prompt [data-choice]").every(fits);
}

let stage = "";
const refresh = takeSeat(() => {
  showReadiness();
  const before = stage;
  stage = document.querySelector("#waiting, #finale")?.id ?? "playing";
  if (before && stage !== before && document.activeElement?.id !== "message") scrollTo(0, 0);
});

/**
 * @param {HTMLElement} button
 * @param {unknown} picks
 */
function send(button, picks) {
  return unlessBusy(one("#seat"), async () => {
    await request("POST", "/seat/play", { token, body: { prompt: button.dataset.prompt, picks } }).catch(unlessTooLate);
    await refresh();
  }).catch(leaveIfUnseated);
}

on("click", "[data-picks]", (button) => send(button, JSON.parse(String(button.dataset.picks))));
on("click", "#confirm", (button) => {
  const picks = all(".prompt [data-choice]").map((choice) => [choice.dataset.choice, pickedIn(choice).map(({ value }) => value)]);
  return send(button, Object.fromEntries(picks));
});
on("change", ".prompt [data-choice]", (choice, { target }) => {
  if (choice.dataset.most === "1") for (const other of pickedIn(choice)) other.checked = other === target;
  showReadiness();
});
