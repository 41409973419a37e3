/** Reads the page's lines aloud, each once. The page is the queue, so a call that is over is never said late. */

import { all, one, setAria } from "/static/js/dom.js";

const KEY = "werewolves.narration";
const MOST_KEPT = 300;

export class Narrator {
  #button = one("#voice");
  /** @type {SpeechSynthesisUtterance | undefined} Held, since a browser sends no `end` for one that it has collected. */
  #saying;
  /** @type {{table: string, isOn: boolean, said: string[], farewell?: {after: string, text: string}}} */
  #memory;

  /** @param {string} table */
  constructor(table) {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    this.#memory = kept.table === table ? kept : { table, isOn: false, said: [] };
    this.#button.addEventListener("click", () => this.#switch(!this.#memory.isOn));
    addEventListener("pagehide", () => this.#hush());
  }

  get isOn() {
    return this.#memory.isOn && !this.#button.hidden;
  }

  /** To be called whenever the page has changed. */
  catchUp() {
    const isWanted = "speechSynthesis" in window && document.querySelector("[data-narrated]") !== null;
    this.#button.hidden = !isWanted;
    setAria(this.#button, "pressed", this.#memory.isOn);
    if (!isWanted || this.#saying) return;

    const { said, farewell, isOn } = this.#memory;
    const unsaid = (/** @type {string} */ selector) => all(selector).filter(({ dataset }) => !said.includes(String(dataset.line)));
    const [news, calls] = [unsaid("[data-line]:not([data-is-call])"), unsaid("[data-is-call]")];
    if (!isOn) {
      // What happened in silence is not told afterwards.
      this.#remember({ said: [...said, ...news.map(({ dataset }) => String(dataset.line))], farewell: undefined });
    } else if (farewell && !document.querySelector(`[data-line="${farewell.after}"]`)) {
      this.#say(farewell.text, { farewell: undefined });
    } else if (news.length + calls.length > 0) {
      const [{ dataset, textContent }] = [...news, ...calls];
      const key = String(dataset.line);
      this.#say(String(textContent), { said: [...said, key], farewell: dataset.farewell ? { after: key, text: dataset.farewell } : farewell });
    }
  }

  /**
   * @param {string} text
   * @param {object} change What having said it changes in the memory.
   */
  #say(text, change) {
    const before = this.#memory;
    this.#remember(change);
    const utterance = Object.assign(new SpeechSynthesisUtterance(text.trim()), { lang: document.documentElement.lang });
    utterance.onend = utterance.onerror = (/** @type {Event & {error?: string}} */ { error }) => {
      if (this.#saying !== utterance) return;
      this.#saying = undefined;
      // After a reload, a browser may want another tap.
      if (error === "not-allowed") this.#remember({ ...before, isOn: false });
      this.catchUp();
    };
    speechSynthesis.speak((this.#saying = utterance));
  }

  /** @param {boolean} isOn */
  #switch(isOn) {
    this.#hush();
    this.#remember({ isOn });
    // Safari lets a page speak only once it has done so during a tap, and there may be nothing to say yet.
    if (isOn) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
    this.catchUp();
  }

  #hush() {
    if (!this.#saying) return;
    this.#saying = undefined;
    speechSynthesis.cancel();
  }

  /** @param {object} change */
  #remember(change) {
    this.#memory = { ...this.#memory, ...change };
    sessionStorage.setItem(KEY, JSON.stringify({ ...this.#memory, said: this.#memory.said.slice(-MOST_KEPT) }));
  }
}
