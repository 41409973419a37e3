/** The start page: this account's games, and signing up, in and out. */

import { all, on, one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { say } from "/static/js/sentences.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { asUser, storedToken, storeToken } from "../account.js";
import { watchPlayingGame } from "./playing.js";

const PASSWORD = /^[^\0]{5,50}$/u;
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

async function refresh() {
  // Only looking makes no account.
  const games = storedToken() ? await asUser("GET", "/play/werewolves/lobby/games") : one("#no-account").innerHTML;
  one("#games").innerHTML = games;
  one(".lobby").classList.toggle("under-way", all(".playing").length > 0);
  for (const warning of all(".left-behind")) warning.hidden = all("[data-has-guest-games]").length === 0;
  for (const time of all("time", HTMLTimeElement)) {
    const date = new Date(Number(time.dataset.instant));
    time.dateTime = date.toISOString();
    time.textContent = dates.format(date);
  }
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  const fields = new FormData(form);
  const body = { email: String(fields.get("email")).trim(), password: String(fields.get("password")) };
  if (!PASSWORD.test(body.password)) return say(form, { password: true });
  say(form, {});
  try {
    if (form.dataset.account === "sign-up") await asUser("POST", "/werewolves/guests/sign-up", { body });
    else storeToken((await request("POST", "/werewolves/users/login", { body })).token);
  } catch (error) {
    if (!(error instanceof Refused && form.querySelector(`[data-say="${error.body?.type}"]`))) throw error;
    return say(form, { [error.body.type]: true });
  }
  form.reset();
  form.closest("dialog")?.close();
  await refresh();
  one(".account").focus();
}

on("submit", "[data-account]", async (form, event) => {
  event.preventDefault();
  await unlessBusy(form, () => submit(/** @type {HTMLFormElement} */ (form)));
});

on("click", "[data-open-table]", (button) =>
  unlessBusy(button, async () => {
    const { code } = await asUser("POST", "/werewolves/tables");
    await leaveFor(`/play/werewolves/tables/${code}`);
  }),
);

on("click", "[data-sign-out]", async () => {
  storeToken(null);
  await refresh();
  one(".account").focus();
});

watchPlayingGame(refresh);
refresh();
