/** Opens a board from the page's address or from a file. A file becomes an address, so a reload keeps it too. */

import { one } from "/static/js/dom.js";
import { wordsOf } from "../board/words.js";
import { BadBoard, fromFile, fromLink, toLink } from "./formats.js";

const word = wordsOf("#board-faults");

/** The board in the address, if there is one and it can be read. */
export function linkedBoard() {
  try {
    return location.hash.startsWith("#board=") ? fromLink(location.hash) : undefined;
  } catch (error) {
    leaveLink();
    return void explain(error);
  }
}

export function leaveLink() {
  if (location.hash) history.replaceState(null, "", location.pathname);
}

export function offerFiles() {
  const input = one("#board-file", HTMLInputElement);
  one("#open-board").onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const link = toLink(await fromFile(file));
      leaveLink();
      location.replace(link);
    } catch (error) {
      explain(error);
    } finally {
      input.value = ""; // or the same file, mended, could not be chosen again
    }
  };
}

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof BadBoard)) throw error;
  one("#bad-board .fault").textContent = word(error.message, error.blanks);
  one("#bad-board", HTMLDialogElement).showModal();
}
