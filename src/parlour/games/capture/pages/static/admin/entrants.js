/** Who plays in the next tournament: their seeding, and how many players a side that makes. */

import { all, on, one } from "/static/js/dom.js";
import { say, stamp } from "/static/js/sentences.js";

const form = one("#start", HTMLFormElement);
const list = one("#seeding ol");
const rows = () => all("li", HTMLElement, list);

/** @param {string} name */
const checked = (name) => all(`[name=${name}]:checked`, HTMLInputElement, form);
const teams = () => checked("teams").map(({ value, dataset }) => ({ name: value, players: Number(dataset.players) }));
const askedSize = () => one("[name=teamSize]", HTMLInputElement, form).valueAsNumber;
const lastRanking = () => document.querySelector("[data-ranking]")?.getAttribute("data-ranking")?.split(",");

/** Teams and house bots by name, the best seed first. */
export const entrants = () => rows().map((row) => row.dataset.name ?? "");

/** None if no team has players, and the server then decides. */
export function teamSize() {
  const sizes = teams().map(({ players }) => players).filter(Boolean);
  return askedSize() || (sizes.length ? Math.min(...sizes) : undefined);
}

export function showEntrants() {
  const names = [...teams().map(({ name }) => name), ...checked("houseBots").map(({ value }) => `house ${value}`)];
  for (const row of rows()) if (!names.includes(row.dataset.name ?? "")) row.remove();
  for (const name of names.filter((one) => !entrants().includes(one))) {
    list.appendChild(stamp(one("#seeding template", HTMLTemplateElement), name)).dataset.name = name;
  }
  one("#seeding").hidden = new FormData(form).get("format") !== "knockout";
  one("#by-results").hidden = !lastRanking();

  const size = teamSize() ?? 0;
  const having = (/** @type {(players: number) => boolean} */ fits) => teams().filter(({ players }) => fits(players)).map(({ name }) => name);
  const isSetByTeam = !askedSize() && having((players) => players > size).length > 0;
  say(one("#size"), {
    size,
    setBy: isSetByTeam ? having((players) => players === size) : [],
    tooSmall: having((players) => players > 0 && players < size),
    empty: having((players) => players === 0),
  });
}

/** @param {(name: string) => number} rank */
function sortBy(rank) {
  const ranked = rows().map((row) => ({ row, at: rank(row.dataset.name ?? "") }));
  list.append(...ranked.sort((one, other) => one.at - other.at).map(({ row }) => row));
}

form.addEventListener("input", showEntrants);
on("click", "#by-lot", () => sortBy(Math.random));
on("click", "#by-results", () => {
  const ranking = lastRanking() ?? [];
  sortBy((name) => (ranking.includes(name) ? ranking.indexOf(name) : ranking.length));
});
on("click", "#seeding [data-move]", (button) => {
  // The neighbour moves, so that the button keeps the focus.
  const row = /** @type {HTMLElement} */ (button.closest("li"));
  if (button.dataset.move === "1") row.before(row.nextElementSibling ?? "");
  else row.after(row.previousElementSibling ?? "");
});
