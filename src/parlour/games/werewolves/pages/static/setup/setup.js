/** The steps of a new game. The address says which is open, so the back button and a reload both work. */

import { asUser, storedToken } from "/static/js/account.js";
import { all, on, one, setAria } from "/static/js/dom.js";
import { Refused } from "/static/js/http.js";
import { anyHolds, say, stamp } from "/static/js/sentences.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { watchSeats } from "/static/tables/order.js";
import { watchPlayingGame } from "../lobby/playing.js";
import { heldCards, notedCards, showHolders, showWhatIsLeft } from "./by-hand.js";
import { additionalCards, everyCard, shuffled } from "./deck.js";
import { DeckBuilder } from "./deck-builder.js";
import { copyGame, draft, openGame, save, saveSeats } from "./draft.js";
import { VillageGroups } from "./groups.js";
import { HouseRules } from "./house-rules.js";
import { nameFaults, readNames } from "./names.js";
import { takeLink, watchSavedSetups } from "./saved.js";

const STEPS = ["names", "seats", "deck", "deal", "hand"];

const typed = one("#typed", HTMLTextAreaElement);
const builder = one("deck-builder", DeckBuilder);
const rules = one("house-rules", HouseRules);
const groups = one("village-groups", VillageGroups);
const limits = { fewest: Number(typed.dataset.fewest), most: Number(typed.dataset.most), longest: Number(typed.dataset.longest) };
const nameOf = builder.nameOf.bind(builder);

/** @param {string} name */
const nameTag = (name) => Object.assign(document.createElement("li"), { textContent: name, dir: "auto" });

/** Brings every step in line with the draft, and returns the furthest that may be opened. */
function review() {
  const faults = nameFaults(draft.names, limits);
  const hasTable = !anyHolds(faults);
  say(one("#name-faults"), hasTable ? { ready: draft.names.length } : faults);
  for (const list of all(".names")) list.replaceChildren(...draft.names.map(nameTag));

  rules.value = draft.options;
  builder.options = rules.value;
  builder.spareCount = rules.value.roles.thief.additionalCardsCount;
  builder.houseCards = draft.houseCards;
  builder.value = draft.deck;
  if (hasTable) builder.players = draft.names.length;
  one("#chosen").replaceChildren(...builder.picture(builder.value.cards));
  const spares = additionalCards(builder.value);
  const sparesOf = (/** @type {string} */ holder) => spares.filter((card) => card.for === holder).map(({ role }) => nameOf(role));
  one("#chosen-spares").hidden = spares.length === 0;
  say(one("#chosen-spares"), Object.fromEntries(spares.map((card) => [card.for, sparesOf(card.for)])));
  groups.show(draft.groups, builder.needsGroups ? draft.names : []);
  one("#shuffle", HTMLButtonElement).disabled = !groups.isValid;

  const furthest = STEPS.indexOf(!hasTable ? "names" : !builder.isValid ? "deck" : groups.isValid ? "hand" : "deal");
  for (const button of all("[data-go]", HTMLButtonElement)) button.disabled = STEPS.indexOf(button.dataset.go ?? "") > furthest;
  return furthest;
}

function showStep() {
  takeLink();
  const asked = Math.max(0, STEPS.indexOf(location.hash.slice(1)));
  const step = STEPS[Math.min(asked, review())];
  history.replaceState(null, "", `${location.pathname}#${step}`);
  // Not while names are typed, when the table passes through every size on the way to its own.
  if (step !== "names") save({ deck: builder.value, options: rules.value });

  typed.value = draft.typed;
  rules.roles = everyCard(draft.deck);
  if (step === "seats") one("#seats").replaceChildren(...draft.names.map((name) => stamp(one("#seat", HTMLTemplateElement), name)));
  if (step === "hand") showHolders(draft.names, draft.deck.cards, new Map(draft.noted), nameOf);
  for (const section of all("[data-stage]")) section.hidden = section.dataset.stage !== step;
  for (const tab of all(".steps button")) setAria(tab, "current", tab.dataset.go === (step === "hand" ? "deal" : step) ? "step" : null);
  one(`[data-stage=${step}] h1`).focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function showPlayingGame() {
  one("#playing").innerHTML = storedToken() ? (await asUser("GET", "/play/werewolves/lobby/playing")).trim() : "";
}

/**
 * @param {string[] | null} cards One of the deck's for each seat.
 * @param {string} page Where to go next, under the game's own address.
 */
async function deal(cards, page) {
  if (!cards) return;
  try {
    await unlessBusy(one("main"), async () => leaveFor(`/play/werewolves/games/${await openGame(cards, groups.bySeat)}${page}`));
  } catch (error) {
    if (!(error instanceof Refused && error.body?.type === "GAME_MASTER_HAS_ON_GOING_GAMES")) throw error;
    await showPlayingGame();
    scrollTo(0, 0);
    one(".playing").focus();
  }
}

async function start() {
  const rematch = new URLSearchParams(location.search).get("rematch");
  if (rematch) {
    try {
      await copyGame(rematch);
      history.replaceState(null, "", "#deal");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      one("#no-rematch").hidden = false;
    }
  }
  showStep();
  await showPlayingGame();
}

typed.addEventListener("input", () => {
  save({ typed: typed.value, names: readNames(typed.value) });
  review();
});
builder.addEventListener("edit", () => {
  save({ deck: builder.value, houseCards: builder.houseCards });
  review();
});
groups.addEventListener("edit", () => {
  save({ groups: groups.value });
  review();
});
rules.addEventListener("edit", () => {
  save({ options: rules.value });
  review();
  save({ deck: builder.value }); // a rule sets the number of spare cards
});
on("change", "#holders", () => {
  save({ noted: notedCards().map((role, seat) => [draft.names[seat], role]) });
  showWhatIsLeft(draft.deck.cards, nameOf);
});
on("click", "[data-go]", (button) => (location.hash = button.dataset.go ?? ""));
on("click", "#shuffle", () => deal(shuffled(draft.deck.cards), "/reveal"));
on("click", "#start", () => deal(heldCards(draft.deck.cards), ""));
addEventListener("hashchange", () => {
  one("#no-rematch").hidden = true;
  showStep();
});
watchSeats(saveSeats);
watchSavedSetups(showStep);
watchPlayingGame(showPlayingGame);
start();
