/** The sheet of setup/saved.html: set-ups that this browser keeps by name, and that come and go as links and files. */

import { all, on, one } from "/static/js/dom.js";
import { toast } from "/static/js/notices.js";
import { say, stamp } from "/static/js/sentences.js";
import { DeckBuilder } from "./deck-builder.js";
import { draft, save } from "./draft.js";
import { areHouseCards } from "./house-cards.js";
import { HouseRules } from "./house-rules.js";
import { BadSetup, LONGEST_NAME, VERSION, checked, isLink, linkTo, readFile, readLink } from "./setup-format.js";

/** @import { Setup } from "./setup-format.js" */

const KEY = "werewolves.saved-setups";

const builder = one("deck-builder", DeckBuilder);
const rules = one("house-rules", HouseRules);
const sheet = one("#saved", HTMLDialogElement);
const nameField = one("#saved-name", HTMLInputElement);
const linkField = one("#saved-link input", HTMLInputElement);
const fileField = one("#saved-file", HTMLInputElement);

/** @type {Setup | undefined} */
let lastDeleted;

/**
 * Read afresh each time, since another tab may have changed them.
 * @returns {Setup[]}
 */
const stored = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");

/** @param {string} name */
const named = (name) => stored().find((setup) => setup.name === name);

/** @param {string} name */
const allBut = (name) => stored().filter((setup) => setup.name !== name);

/** @param {unknown} found */
const check = (found) => checked(found, { ...builder.bounds, areHouseCards, options: rules.choices });

/** @param {Setup[]} setups */
function store(setups) {
  localStorage.setItem(KEY, JSON.stringify(setups.sort((first, second) => first.name.localeCompare(second.name))));
}

/**
 * Adds a set-up without replacing another of the same name, and returns the name that it got.
 * @param {Setup} setup
 */
function add(setup) {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? setup.name : `${setup.name.slice(0, LONGEST_NAME - 6)} (${copy})`;
    const [rival, renamed] = [named(name), { ...setup, name }];
    if (rival && JSON.stringify(rival) !== JSON.stringify(renamed)) continue;
    store([...allBut(name), renamed]);
    return name;
  }
}

/** @param {import("/static/js/sentences.js").Findings} news */
function show(news) {
  const row = one("#saved-row", HTMLTemplateElement);
  const rows = stored().map(({ name }) => {
    const item = stamp(row, name);
    item.dataset.name = name;
    return item;
  });
  one("#saved-list").replaceChildren(...rows);
  one("#saved-link").hidden = true;
  one("#saved-form").hidden = builder.value.cards.length === 0;
  labelSaveButton();
  say(one("#saved-news"), news);
  if (!sheet.open) sheet.showModal();
  one("#saved-news").focus();
}

function labelSaveButton() {
  const isTaken = Boolean(named(nameField.value.trim()));
  for (const label of all("[data-if-taken]")) label.hidden = label.dataset.ifTaken !== String(isTaken);
}

/** @param {() => unknown} task */
async function explaining(task) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof BadSetup)) throw error;
    show(error.finding);
  }
}

/**
 * @param {string} selector A button in a set-up's row.
 * @param {(setup: Setup) => unknown} handle
 */
function onRow(selector, handle) {
  on("click", selector, (button) => {
    const setup = named(String(button.closest("li")?.dataset.name));
    return setup ? explaining(() => handle(setup)) : show({});
  });
}

/** If the address carries a set-up, it joins the list. Call this before the page rewrites its address. */
export function takeLink() {
  const { hash } = location;
  // Later, or the page would take the focus from the sheet as it opens its step.
  if (isLink(hash)) setTimeout(explaining, 0, () => show({ added: [add(check(readLink(hash)))] }));
}

/** @param {() => unknown} onUsed Called once the draft holds a saved set-up. */
export function watchSavedSetups(onUsed) {
  onRow("[data-use-setup]", (setup) => {
    const { name, deck, spares, actorCards, options, houseCards } = check(setup);
    save({ deck: { players: deck.length, cards: deck, spares, actorCards }, options, houseCards, noted: [] });
    nameField.value = name;
    sheet.close();
    onUsed();
    toast(String(one("#saved-news").dataset.used));
  });
}

on("click", "[data-saved-setups]", () => show({}));
on("input", "#saved-name", labelSaveButton);
on("submit", "#saved-form", (_form, event) => {
  event.preventDefault();
  const name = nameField.value.trim();
  if (!name) return show({ nameless: true });
  const { cards, spares, actorCards } = builder.value;
  return explaining(() => {
    const setup = check({ version: VERSION, name, deck: cards, spares, actorCards, options: rules.value, houseCards: draft.houseCards });
    store([...allBut(name), setup]);
    show({ saved: [name] });
  });
});
on("click", "[data-open-file]", () => fileField.click());
on("change", "#saved-file", () => {
  const [file] = fileField.files ?? [];
  fileField.value = ""; // or the same file could not be chosen twice
  return file && explaining(async () => show({ added: [add(check(await readFile(file)))] }));
});
on("click", "[data-put-back]", () => lastDeleted && show({ added: [add(lastDeleted)] }));
onRow("[data-delete-setup]", (setup) => {
  store(allBut(setup.name));
  lastDeleted = setup;
  show({ deleted: [setup.name] });
});
onRow("[data-link-setup]", (setup) => {
  show({ link: [setup.name] });
  one("#saved-link").hidden = false;
  linkField.value = linkTo(setup);
  linkField.focus();
  linkField.select();
});
// Browsers give no clipboard to a page on a home network, which has no HTTPS.
one("[data-copy-link]").hidden = !isSecureContext;
on("click", "[data-copy-link]", async () => {
  await navigator.clipboard.writeText(linkField.value);
  toast(String(one("#saved-news").dataset.copied));
});
onRow("[data-download-setup]", (setup) => {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(JSON.stringify(setup, null, 2))}`;
  Object.assign(document.createElement("a"), { href, download: `${setup.name}.json` }).click();
});
