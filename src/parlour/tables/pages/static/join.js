/** Taking a seat by the table's code, whatever its game. */

import { on, one, setAria } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { say } from "/static/js/sentences.js";
import { unlessBusy } from "/static/js/taps.js";
import { explain, gameOf, isOfATable, keepToken, keptToken } from "./api.js";

const DRAFT = `join ${location.pathname}`;
const code = one("#code", HTMLInputElement);
const name = one("#name", HTMLInputElement);
const fault = one("#fault");

const typedCode = () => code.value.replace(/[\s-]/g, "").toUpperCase();

/** @param {string | null} token */
async function seatOf(token) {
  try {
    return token && (await request("GET", "/seat", { token }));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
}

/** @param {string | undefined} game */
function goToSeat(game) {
  location.replace(`/play/${game}/seat`);
  return new Promise(() => {}); // until the page is gone, a second tap must not ask for a second seat
}

async function returnIfSeatedHere() {
  const tokens = Object.keys(localStorage).flatMap((key) => (key.endsWith(".seat") ? [String(localStorage.getItem(key))] : []));
  const seat = await seatOf(tokens.find((token) => token.startsWith(`${typedCode()}_`)) ?? null);
  if (seat) await goToSeat(seat.game);
}

/** @param {string} mistake */
function pointAt(mistake) {
  const field = mistake.includes("name") ? name : code;
  say(fault, { [mistake]: true });
  setAria(field, "invalid", true);
  field.focus();
}

async function join() {
  if (!new RegExp(`^[A-Z]{${code.dataset.length}}$`).test(typedCode())) return pointAt("bad-code");
  await returnIfSeatedHere();
  if (!name.value.trim()) return pointAt("bad-name");
  try {
    const link = await request("POST", `/tables/${typedCode()}/seats`, { body: { name: name.value, canWait: true } });
    keepToken(link.token, gameOf(link));
    await goToSeat(gameOf(link));
  } catch (error) {
    pointAt(explain(fault, error));
  }
}

on("submit", "#join", (form, event) => {
  event.preventDefault();
  return unlessBusy(form, join);
});
on("input", "#join", () => {
  say(fault, {});
  for (const field of [code, name]) setAria(field, "invalid", null);
  sessionStorage.setItem(DRAFT, JSON.stringify([code.value, name.value])); // a change of language reloads the page
});

const draft = sessionStorage.getItem(DRAFT);
if (draft) [code.value, name.value] = JSON.parse(draft);
await returnIfSeatedHere();
const token = keptToken();
// Only the game can tell whether a seat that has no table is still good.
const seat = token && !isOfATable(token) ? {} : await seatOf(token);
one("#return").hidden = !seat || Boolean(seat.isClosed);
