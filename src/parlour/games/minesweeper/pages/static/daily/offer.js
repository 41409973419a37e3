/** The daily board's dialog, and the way back to the last one that was played. */

import { on, one } from "/static/js/dom.js";
import { say } from "../after/parts.js";
import { wordsOf } from "../board/words.js";
import { hasEnded } from "../play/session.js";
import { readAttempts, startDaily } from "./daily.js";

const word = wordsOf("#play-words");
const days = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "long", timeZone: "UTC" });

/**
 * @param {(game: import("../play/session.js").Game) => void} open
 * @param {(id: string) => void} resume
 * @returns {() => Promise<void>} Reads the attempts again.
 */
export function offerDaily(open, resume) {
  const dialog = one("#daily");

  async function refresh() {
    const { today, earlier } = await readAttempts();
    say(dialog, !today ? "first" : hasEnded(today) ? "again" : "going");
    const back = one("#earlier-daily");
    back.hidden = !earlier;
    if (!earlier) return;
    back.textContent = word("earlier-daily", { day: days.format(new Date(earlier.day)) });
    back.onclick = () => resume(earlier.id);
  }

  // The dialog offers no start until it can say whether the attempt counts.
  on("click", "[data-open=daily]", () => {
    say(dialog, "");
    return refresh();
  });
  on("submit", "#daily form", async () => open(await startDaily()));
  refresh();
  return refresh;
}
