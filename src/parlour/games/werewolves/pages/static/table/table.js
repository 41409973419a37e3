/** The host's page. The address says which step is open, so the back button and a reload both work. */

import { all, on, one, setAria } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { patch } from "/static/js/patch.js";
import { say } from "/static/js/sentences.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { asUser } from "../account.js";
import { DeckBuilder } from "../setup/deck-builder.js";
import { draft, save } from "../setup/draft.js";
import { HouseRules } from "../setup/house-rules.js";
import { watchSavedSetups } from "../setup/saved.js";
import { watchGuests } from "./guests.js";
import { fetchHostControls } from "./host-controls.js";
import { ownPlayer, rememberTable } from "./hosting.js";

const STEPS = ["players", "deck", "start"];
const WAY_KEY = "werewolves.way";

const page = location.pathname.replace(/\/$/, "");
const path = page.replace("/play", "");
const main = one("main");
const builder = one("deck-builder", DeckBuilder);
const rules = one("house-rules", HouseRules);
const way = one("#way", HTMLFormElement);

/** @type {import("./hosting.js").Table} */
let table;

const hasGameMaster = () => way.moderator.value === "host";

async function load() {
  const [found, parts] = await Promise.all([asUser("GET", path), asUser("GET", `${page}/parts`)]);
  rememberTable((table = found));
  return parts;
}

async function onShown() {
  if (table.status === "open") return showStep();
  one("#own-seat").hidden = table.status !== "playing" || !ownPlayer(table);
  patch(one("#controls"), await fetchHostControls(table.code));
  showStage("started");
}

/** @param {unknown} error */
function onError(error) {
  if (table || !(error instanceof Refused)) throw error;
  showStage("not-yours");
}

/** Brings every step in line with the table and the draft, and opens the one that is asked for if it is in reach. */
function showStep() {
  const [seats, own] = [table.players.length, ownPlayer(table)];
  const missing = Number(main.dataset.fewest) - seats;
  say(one("#head-faults"), { missing });
  one("[data-newcomer=seats]").hidden = Boolean(own);
  for (const badge of all(`[data-player="${own}"] [data-you]`)) badge.hidden = false;

  rules.value = draft.options;
  builder.options = rules.value;
  builder.spareCount = rules.value.roles.thief.additionalCardsCount;
  builder.value = draft.deck;
  if (missing <= 0) builder.players = seats;
  one("#chosen").replaceChildren(...builder.picture(builder.value.cards));

  const seated = Boolean(own) && hasGameMaster();
  say(one("#start-faults"), { seated });
  one("#start", HTMLButtonElement).disabled = seated;
  one("#pace").hidden = hasGameMaster();

  const furthest = missing > 0 ? 0 : builder.isValid ? 2 : 1;
  const step = STEPS[Math.min(Math.max(0, STEPS.indexOf(location.hash.slice(1))), furthest)];
  for (const button of all("[data-go]", HTMLButtonElement)) button.disabled = STEPS.indexOf(button.dataset.go ?? "") > furthest;
  history.replaceState(null, "", `${page}#${step}`);
  showStage(step);
}

/** @param {string} name */
function showStage(name) {
  if (!one(`[data-stage=${name}]`).hidden) return;
  rules.roles = [...builder.value.cards, ...builder.value.spares];
  for (const stage of all("[data-stage]")) stage.hidden = stage.dataset.stage !== name;
  for (const tab of all(".steps button")) setAria(tab, "current", tab.dataset.go === name ? "step" : null);
  one(".steps").hidden = !STEPS.includes(name);
  one(`[data-stage=${name}] h1`).focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function start() {
  const body = {
    roles: builder.value.cards,
    additionalCards: builder.value.spares.map((role) => ({ role, for: "thief" })),
    options: rules.value,
    hasGameMaster: hasGameMaster(),
    pace: { callSeconds: Number(way.callSeconds.value), voteSeconds: Number(way.voteSeconds.value) },
  };
  try {
    rememberTable((table = await asUser("POST", `${path}/start`, { body })));
    if (body.hasGameMaster) await leaveFor(`/play/werewolves/games/${table.gameId}`);
    else if (ownPlayer(table)) await leaveFor("/play/werewolves/seat");
  } catch (error) {
    if (!(error instanceof Refused && error.body?.type === "GAME_MASTER_HAS_ON_GOING_GAMES")) throw error;
    say(one("#start-faults"), { [error.body.type]: true });
    scrollTo(0, 0);
  }
}

builder.addEventListener("edit", () => {
  save({ deck: builder.value });
  showStep();
});
rules.addEventListener("edit", () => {
  save({ options: rules.value });
  showStep();
});
way.addEventListener("change", () => {
  localStorage.setItem(WAY_KEY, JSON.stringify([...new FormData(way)]));
  showStep();
});
on("click", "[data-go]", (button) => (location.hash = button.dataset.go ?? ""));
on("click", "#start", () => unlessBusy(main, start));
on("click", "[data-close-table]", async () => {
  await asUser("DELETE", path);
  location.assign("/play/werewolves");
});
addEventListener("hashchange", () => table?.status === "open" && showStep());

for (const [name, value] of JSON.parse(localStorage.getItem(WAY_KEY) ?? "[]")) Object.assign(way.elements.namedItem(name) ?? {}, { value });
const refresh = live(main, load, { stream: () => ({ path: "/werewolves/screen/events", token: table.screen.token }), onShown, onError });
watchGuests(path, refresh);
watchSavedSetups(() => {
  showStep();
  rules.roles = [...builder.value.cards, ...builder.value.spares];
});
