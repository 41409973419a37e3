/** The steps by which a host sets a game up. The address says which step is open, so the back button and a reload both work. */

import { asUser } from "/static/js/account.js";
import { all, on, one, setAria } from "/static/js/dom.js";
import { anyHolds, say } from "/static/js/sentences.js";
import { leaveFor, unlessBusy } from "/static/js/taps.js";
import { explain } from "/static/tables/api.js";
import { hostTable, isOpen, missingSeats, ownPlayer, playerNames, seatCount, showStage, startGame } from "/static/tables/host.js";
import { additionalCards, dealtHouseCards, everyCard, houseCardKey } from "../setup/deck.js";
import { DeckBuilder } from "../setup/deck-builder.js";
import { draft, save } from "../setup/draft.js";
import { VillageGroups } from "../setup/groups.js";
import { HouseRules } from "../setup/house-rules.js";
import { watchSavedSetups } from "../setup/saved.js";

const STEPS = ["players", "deck", "start"];
const WAY_KEY = "werewolves.way";

const page = location.pathname.replace(/\/$/, "");
const path = page.replace("/play", "");
const main = one("main");
const builder = one("deck-builder", DeckBuilder);
const rules = one("house-rules", HouseRules);
const groups = one("village-groups", VillageGroups);
const way = one("#way", HTMLFormElement);
const where = one("#where", HTMLFormElement);

const hasGameMaster = () => way.moderator.value === "host";
const houseCards = () => dealtHouseCards(builder.value.cards, builder.houseCards);

/** Brings every step in line with the table and the draft, and opens the one that is asked for if it is in reach. */
function showStep() {
  const missing = missingSeats();
  rules.value = draft.options;
  builder.options = rules.value;
  builder.spareCount = rules.value.roles.thief.additionalCardsCount;
  builder.houseCards = draft.houseCards;
  builder.value = draft.deck;
  if (missing <= 0) builder.players = seatCount();
  one("#chosen").replaceChildren(...builder.picture(builder.value.cards));

  groups.show(draft.groups, builder.needsGroups ? playerNames() : []);

  const faults = { seated: Boolean(ownPlayer()) && hasGameMaster(), houseCards: houseCards().length > 0 && !hasGameMaster() };
  say(one("#start-faults"), faults);
  one("#start", HTMLButtonElement).disabled = anyHolds(faults) || !groups.isValid;
  where.place.value = rules.value.talk.isEnabled ? "apart" : "together";
  one("[data-rule='talk.isEnabled']").hidden = true;
  one("#pace").hidden = hasGameMaster();
  one("[data-rule='votes.duration']").hidden = !hasGameMaster(); // the pace has its own

  const furthest = missing > 0 ? 0 : builder.isValid ? 2 : 1;
  const step = STEPS[Math.min(Math.max(0, STEPS.indexOf(location.hash.slice(1))), furthest)];
  for (const button of all("[data-go]", HTMLButtonElement)) button.disabled = STEPS.indexOf(button.dataset.go ?? "") > furthest;
  history.replaceState(null, "", `${page}#${step}`);
  if (!showStage(step)) return;
  rules.roles = everyCard(builder.value);
  for (const tab of all(".steps button")) setAria(tab, "current", tab.dataset.go === step ? "step" : null);
}

async function start() {
  const own = houseCards().map(houseCardKey);
  const chosen = rules.value;
  if (!hasGameMaster()) delete chosen.votes.duration;
  const options = {
    ...chosen,
    deck: builder.value.cards.filter((card) => !own.includes(card)),
    houseCards: houseCards(),
    additionalCards: additionalCards(builder.value),
    groups: groups.bySeat,
    hasGameMaster: hasGameMaster(),
    pace: { callSeconds: Number(way.callSeconds.value), voteSeconds: Number(way.voteSeconds.value) },
  };
  try {
    await startGame(options);
  } catch (error) {
    explain(one("#start-faults"), error);
    return scrollTo(0, 0);
  }
  if (options.hasGameMaster) await leaveFor(`/play/werewolves/games/${(await asUser("GET", path)).gameId}`);
  else if (ownPlayer()) await leaveFor("/play/werewolves/seat");
}

builder.addEventListener("edit", () => {
  save({ deck: builder.value, houseCards: builder.houseCards });
  showStep();
});
groups.addEventListener("edit", () => {
  save({ groups: groups.value });
  showStep();
});
rules.addEventListener("edit", () => {
  save({ options: rules.value });
  showStep();
});
where.addEventListener("change", () => {
  save({ options: { ...rules.value, talk: { isEnabled: where.place.value === "apart" } } });
  showStep();
});
way.addEventListener("change", () => {
  localStorage.setItem(WAY_KEY, JSON.stringify([...new FormData(way)]));
  showStep();
});
on("click", "[data-go]", (button) => (location.hash = button.dataset.go ?? ""));
on("click", "#start", () => unlessBusy(main, start));
addEventListener("hashchange", () => isOpen() && showStep());

for (const [name, value] of JSON.parse(localStorage.getItem(WAY_KEY) ?? "[]")) Object.assign(way.elements.namedItem(name) ?? {}, { value });
hostTable(showStep);
watchSavedSetups(() => {
  showStep();
  rules.roles = everyCard(builder.value);
});
