/** The choice that is being made on the keypad. It is kept apart from the page, which is redrawn under it. */

import { all, one, setAria } from "/static/js/dom.js";

const KEY = "werewolves.keypad";
const FINDS_OUT = ["look", "sniff", "peek"];
/** With a game master a phone hears no call, so this long after each answer it offers the decoy afresh. */
const RECEIPT_MS = 8000;

let fading = 0;

/**
 * @typedef {object} Draft
 * @property {string} source
 * @property {string} action
 * @property {[string, string][]} picks Each key's id and its use, oldest first.
 * @property {string} [receipt] What was chosen, in words, once it has been confirmed.
 * @property {number} [fadesAt]
 */

export function forgetDraft() {
  clearTimeout(fading);
  sessionStorage.removeItem(KEY);
}

export class Keypad {
  /**
   * @param {HTMLElement} element
   * @param {string} call The step that it is for.
   * @param {boolean} isSending
   */
  constructor(element, call, isSending) {
    this.isSending = isSending;
    this.element = element;
    this.call = call;
    const { source = "", action = "" } = element.dataset;
    this.asked = { source, action };
    const { step, value } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    /** @type {Draft | undefined} */
    const kept = step === call ? value : undefined;
    // A power that has been used gives way to the decoy, which must not show: the phone stays as it is.
    const isStillAsked = kept && this.#isAsked(kept) && !this.#isTakenBack(kept);
    const carriesOn = kept && (isStillAsked || (kept.receipt && action === "suspect"));
    this.isNew = !carriesOn;
    this.draft = carriesOn ? kept : this.#asTheServerHasIt();
    this.#show();
  }

  get isReady() {
    const { picks, receipt } = this.draft;
    return !receipt && (this.#isNobody || picks.length >= Number(this.element.dataset.least));
  }

  /** What to send, or null if there is nothing to tell the server. */
  get play() {
    const { source, action, picks } = this.draft;
    if (action === "peek" && this.#isNobody) return null;
    if (action === "suspect") return { source, action }; // it changes nothing, so the names stay on the phone
    const parts = picks.map(([id, use]) => usesOf(document.getElementById(id)).get(use));
    const targets = parts.flatMap((part) => part.targets ?? []);
    return Object.assign({ source, action }, ...parts, targets.length ? { targets } : {});
  }

  /**
   * Each tap takes a key to its next use, and after the last lets go of it.
   * @param {HTMLElement} key
   */
  tap(key) {
    const uses = [...usesOf(key).keys()];
    if (!uses.length) return;
    const before = this.#isAsked(this.draft) ? this.draft.picks : [];
    const use = uses[uses.indexOf(new Map(before).get(key.id) ?? "") + 1];
    const excludes = (/** @type {string} */ other) =>
      use === "nobody" || other === "nobody" || (other === use && use !== "pick"); // an extra is for one player
    const picks = before.filter(([id, other]) => id !== key.id && !excludes(other));
    if (use) picks.push([key.id, use]);
    this.draft = { ...this.asked, picks: picks.slice(-Math.max(1, Number(this.element.dataset.most))) };
    this.#show();
  }

  /** @param {"sending" | "sent" | "failed"} state */
  mark(state) {
    this.isSending = state === "sending";
    if (state === "sending") this.draft.receipt = inWords(this.draft.picks);
    if (state === "failed") this.draft.receipt = undefined;
    this.#show();
  }

  /**
   * Whether the server no longer has an answer that was sent. It never keeps a decoy's, or a peek that was declined.
   * @param {Draft} draft
   */
  #isTakenBack({ receipt, action }) {
    return receipt && !this.isSending && !["suspect", "peek"].includes(action) && !("isAnswered" in this.element.dataset);
  }

  #fadeInTime() {
    clearTimeout(fading);
    if (!this.draft.receipt || this.asked.action !== "suspect" || !("isLed" in this.element.dataset)) return;
    this.draft.fadesAt ??= Date.now() + RECEIPT_MS;
    fading = setTimeout(() => {
      this.draft = { ...this.asked, picks: [] };
      this.#show();
    }, this.draft.fadesAt - Date.now());
  }

  get #isNobody() {
    return this.draft.picks[0]?.[1] === "nobody";
  }

  /** @param {Draft} draft */
  #isAsked({ source, action }) {
    return source === this.asked.source && action === this.asked.action;
  }

  /** @returns {Draft} */
  #asTheServerHasIt() {
    /** @type {Draft["picks"]} */
    const picks = all("[data-mine]").map((key) => [key.id, String(key.dataset.mine)]);
    return { ...this.asked, picks, receipt: inWords(picks) || undefined };
  }

  #show() {
    const { draft, element } = this;
    if (this.#isAsked(draft)) draft.picks = draft.picks.filter(([id, use]) => usesOf(document.getElementById(id)).has(use));
    this.#fadeInTime();
    sessionStorage.setItem(KEY, JSON.stringify({ step: this.call, value: draft }));

    const picks = new Map(draft.picks);
    for (const key of all("[data-uses]")) {
      setAria(key, "pressed", picks.has(key.id));
      for (const label of all("[data-use]", HTMLElement, key)) label.hidden = label.dataset.use !== picks.get(key.id);
    }
    // Not while the power is still asked for: what the page holds then is from an earlier call.
    const hasFound = FINDS_OUT.includes(draft.action) && !this.#isNobody && !this.#isAsked(draft);
    const answer = (hasFound && element.querySelector("[data-finding]")) || one("[data-receipt]");
    one("[data-receipt] strong").textContent = draft.receipt ?? "";
    for (const line of all(".slate > p")) line.hidden = line !== (draft.receipt ? answer : one("#question"));

    const confirm = one("[data-confirm]");
    setAria(confirm, "disabled", !this.isReady);
    confirm.textContent = String(confirm.dataset[this.isSending ? "sending" : draft.receipt ? "sent" : "ready"]);
  }
}

/**
 * @param {HTMLElement | null} key
 * @returns {Map<string, any>}
 */
function usesOf(key) {
  return new Map(JSON.parse(key?.dataset.uses ?? "[]"));
}

/** @param {Draft["picks"]} picks */
function inWords(picks) {
  const named = (/** @type {[string, string]} */ [id, use]) => {
    const extra = document.querySelector(`#${id} [data-use="${use}"]`)?.textContent;
    return one(`#${id} b`).textContent + (extra ? ` (${extra})` : "");
  };
  return picks.map(named).join(", ");
}
