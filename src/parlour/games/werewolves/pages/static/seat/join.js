/** Taking a seat by the table's code. */

import { on, one, setAria } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { keep, recall } from "../console/kept.js";
import { keepToken, keptToken } from "./token.js";

const SEAT = "/play/werewolves/seat";
const code = one("#code", HTMLInputElement);
const name = one("#name", HTMLInputElement);
const fault = one("#fault");

/** @type {Record<string, [HTMLInputElement, string]>} */
const REFUSALS = {
  NOT_FOUND: [code, "noTable"],
  TOO_MANY_REQUESTS: [code, "tooMany"],
  PLAYERS_NAME_NOT_UNIQUE: [name, "nameTaken"],
  TABLE_IS_FULL: [code, "full"],
};

const token = keptToken();
const seat = token ? request("GET", "/werewolves/seat", { token }).catch(noneIfRefused) : Promise.resolve(null);
let isJoining = false;

/** @param {unknown} error */
function noneIfRefused(error) {
  if (error instanceof Refused) return null;
  throw error;
}

function typedCode() {
  return code.value.replace(/[\s-]/g, "").toUpperCase();
}

async function hasSeatHere() {
  return Boolean(token?.startsWith(`${typedCode()}_`) && (await seat));
}

/**
 * @param {HTMLInputElement} field
 * @param {string} mistake
 */
function explain(field, mistake) {
  fault.textContent = String(fault.dataset[mistake]);
  setAria(field, "invalid", true);
  field.focus();
}

async function join() {
  if (!new RegExp(`^[A-Z]{${code.dataset.length}}$`).test(typedCode())) return explain(code, "badCode");
  if (await hasSeatHere()) return location.replace(SEAT);
  if (!name.value.trim()) return explain(name, "noName");
  if (name.value.includes("<")) return explain(name, "badName");
  try {
    const pass = await request("POST", `/werewolves/tables/${typedCode()}/seats`, { body: { name: name.value } });
    keepToken(pass.token);
    location.replace(SEAT);
    await new Promise(() => {}); // until the page is gone, a second tap must not ask for a second seat
  } catch (error) {
    const refusal = error instanceof Refused && REFUSALS[error.body?.type];
    if (!refusal) throw error;
    explain(...refusal);
  }
}

on("submit", "form", async (_form, event) => {
  event.preventDefault();
  if (isJoining) return;
  isJoining = true;
  await join().finally(() => (isJoining = false));
});
on("input", "form", () => {
  fault.textContent = "";
  for (const field of [code, name]) setAria(field, "invalid", null);
  keep("join", location.pathname, [code.value, name.value]);
});

if (await hasSeatHere()) location.replace(SEAT);
[code.value, name.value] = recall("join", location.pathname) ?? [code.value, name.value];
one("#return").hidden = !["open", "playing"].includes((await seat)?.status);
