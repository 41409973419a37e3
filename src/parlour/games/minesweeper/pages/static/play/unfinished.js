/** The games that this browser has begun and not ended. Their ids are kept here, and never in an address. */

import { one } from "/static/js/dom.js";
import { wordsOf } from "../board/words.js";
import { hasEnded } from "./session.js";
import { nameOf } from "./settings.js";

const KEY = "minesweeper.unfinished";
const MOST_KEPT = 10;
const word = wordsOf("#play-words");
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

/** @typedef {import("./settings.js").Size & {id: string, mines_left: number, day?: string, at: number}} Entry */

/** @returns {Entry[]} */
const entries = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");

/** @param {import("./session.js").Game} game */
export function keep(game) {
  const { id, width, length, mines, mines_left, day } = game;
  const entry = { id, width, length, mines, mines_left, day, at: Date.now() };
  if (hasEnded(game)) forget(id);
  else if (game.status !== "new") store([entry, ...allBut(id)].slice(0, MOST_KEPT));
}

/** @param {string} id */
export function forget(id) {
  store(allBut(id));
}

/**
 * @param {string} current The id of the game on the board, which is left out.
 * @param {(id: string) => void} resume
 */
export function listUnfinished(current, resume) {
  const rows = allBut(current).map((entry) => {
    const row = document.importNode(one("#unfinished template", HTMLTemplateElement).content, true);
    one("b", HTMLElement, row).textContent = `${nameOf(entry)} · ${dates.format(entry.at)}`;
    one("span", HTMLElement, row).textContent = word("progress", entry);
    one("[data-resume]", HTMLElement, row).onclick = () => resume(entry.id);
    one("[data-forget]", HTMLElement, row).onclick = () => {
      forget(entry.id);
      listUnfinished(current, resume);
    };
    return row;
  });
  one("#unfinished ul").replaceChildren(...rows);
  one("#unfinished").hidden = !rows.length;
}

/** @param {string} id */
const allBut = (id) => entries().filter((entry) => entry.id !== id);

/** @param {Entry[]} kept */
const store = (kept) => localStorage.setItem(KEY, JSON.stringify(kept));
