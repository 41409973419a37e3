/** The form of options, which this device remembers, and starting the game. */

import { all, one } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { GAME, HOME } from "/static/tables/api.js";
import { hostTable, missingSeats, ownPlayer, showStage, startGame } from "/static/tables/host.js";

const KEY = `${GAME}.options`;
const form = one("#options", HTMLFormElement);
const fields = all("[name]", HTMLInputElement, form);
const fault = one("#start-fault");

/** @type {Record<string, string | boolean>} Only what was changed, so that the others follow the game's defaults. */
const changed = JSON.parse(localStorage.getItem(KEY) ?? "{}");

/** @param {HTMLInputElement} field */
function valueOf({ dataset, value, checked }) {
  if (dataset.kind === "boolean") return checked;
  if (value === "" && "nullable" in dataset) return null;
  if (dataset.kind === "string") return value;
  return dataset.kind === "integer" || dataset.kind === "number" ? Number(value) : JSON.parse(value);
}

function options() {
  /** @type {Record<string, any>} */
  const found = {};
  for (const field of fields) {
    /** @type {string[]} */
    const path = JSON.parse(field.name);
    const group = path.slice(0, -1).reduce((outer, name) => (outer[name] ??= {}), found);
    const value = valueOf(field);
    if (value !== null || field.name in changed) group[String(path.at(-1))] = value;
  }
  return found;
}

/** @param {HTMLInputElement} field */
function check(field) {
  try {
    valueOf(field);
    field.setCustomValidity("");
  } catch {
    field.setCustomValidity(field.dataset.notJson ?? "");
  }
}

async function start() {
  try {
    await startGame(options());
  } catch (error) {
    if (!(error instanceof Refused && error.body?.code === "bad-options")) throw error;
    Object.assign(fault, { textContent: error.message, hidden: false }).scrollIntoView({ block: "center" });
    return;
  }
  if (ownPlayer()) await leaveFor(`${HOME}/seat`);
}

for (const field of fields) {
  const property = field.dataset.kind === "boolean" ? "checked" : "value";
  const kept = changed[field.name];
  const isOffered = field.dataset.kind !== "enum" || all("option", HTMLOptionElement, field).some(({ value }) => value === kept);
  if (kept !== undefined && isOffered) Object.assign(field, { [property]: kept });
  check(field);
  field.addEventListener("input", () => {
    check(field);
    fault.hidden = true;
    changed[field.name] = field[property];
    localStorage.setItem(KEY, JSON.stringify(changed));
  });
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  unlessBusy(one("main"), start);
});

hostTable(() => {
  one("#start", HTMLButtonElement).disabled = missingSeats() > 0;
  showStage("players");
});
