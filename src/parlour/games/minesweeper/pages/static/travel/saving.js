/** Offers an ended game's board as a link and as files. */

import { part } from "../after/parts.js";
import { showLink } from "../after/links.js";
import { toLink, toMbf, toText } from "./formats.js";

/**
 * @param {HTMLElement} section
 * @param {any} game It has its `mine_spots`.
 * @param {import("../after/timeline.js").PastMove[]} moves
 */
export function offerBoard(section, { width, length, mine_spots: mines }, moves) {
  const first = moves.find(({ move }) => move === "shovel");
  const layout = { width, length, mines, start: (first?.status !== "killed" && first?.spot) || undefined };
  const again = /** @type {HTMLAnchorElement} */ (part(section, "again"));
  again.href = toLink(layout);
  part(section, "share").onclick = () => showLink("#board-link", again.href);
  const name = `minesweeper-${width}x${length}-${mines.length}`;
  part(section, "as-text").onclick = () => save(`${name}.txt`, toText(layout));
  part(section, "as-mbf").onclick = () => save(`${name}.mbf`, toMbf(layout));
  section.hidden = false;
}

/** @type {(name: string, content: BlobPart) => void} */
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
