/** `<house-rules>`, from setup/house-rules.html. It fires `edit` when its user changes its `value`. */

import { all, one } from "/static/js/dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @type {(control: Control) => control is HTMLInputElement & {type: "checkbox"}} */
const isSwitch = (control) => control.type === "checkbox";

/**
 * @param {Control} control
 * @returns {unknown[]}
 */
function valuesOf(control) {
  if (control instanceof HTMLSelectElement) return [...control.options].map(({ value }) => JSON.parse(value));
  const [least, most] = [Number(control.min), Number(control.max)];
  return isSwitch(control) ? [true, false] : Array.from({ length: most - least + 1 }, (_, index) => least + index);
}

/**
 * A typed number becomes the nearest that is allowed.
 * @param {Control} control
 */
function valueOf(control) {
  if (control instanceof HTMLSelectElement) return JSON.parse(control.value);
  if (control.type === "checkbox") return control.checked;
  const typed = Math.round(Number(control.value || control.dataset.default));
  return Math.min(Math.max(typed, Number(control.min)), Number(control.max));
}

export class HouseRules extends HTMLElement {
  #controls = /** @type {Control[]} */ (all("[name]", HTMLElement, this));
  #topics = all("[data-topic]", HTMLElement, one("[data-not-in-play]", HTMLElement, this));

  constructor() {
    super();
    this.addEventListener("change", () => this.#edit(this.value));
    one("[data-usual-rules]", HTMLElement, this).addEventListener("click", () => this.#edit({}));
  }

  /**
   * The API's `options`. It always has all of them, because the server reads a partial `ancient` as an old client's.
   * @returns {Record<string, any>}
   */
  get value() {
    /** @type {Record<string, any>} */
    const options = {};
    for (const control of this.#controls) {
      const path = control.name.split(".");
      const [name] = path.splice(-1);
      const group = path.reduce((outer, key) => (outer[key] ??= {}), options);
      group[name] = valueOf(control);
    }
    return options;
  }

  /** What is left out gets its default. */
  set value(options) {
    for (const control of this.#controls) {
      const usual = control.dataset.default ?? "";
      const chosen = JSON.stringify(control.name.split(".").reduce((group, key) => group?.[key], options)) ?? usual;
      if (isSwitch(control)) control.checked = chosen === "true";
      else control.value = chosen;
      control.closest("label")?.classList.toggle("changed", chosen !== usual);
    }
    this.classList.toggle("customised", this.querySelector(".changed") !== null);
  }

  /** The values that each option can take, by its path. */
  get choices() {
    return new Map(this.#controls.map((control) => [control.name, valuesOf(control)]));
  }

  /** @param {string[]} roles Those in the deck, whose rules come first. */
  set roles(roles) {
    const inPlay = this.#topics.filter((topic) => roles.includes(topic.dataset.topic ?? ""));
    one("[data-not-in-play]", HTMLElement, this).append(...this.#topics);
    one("[data-in-play]", HTMLElement, this).prepend(...inPlay);
  }

  /** @param {Record<string, any>} options */
  #edit(options) {
    this.value = options;
    this.dispatchEvent(new Event("edit"));
  }
}

customElements.define("house-rules", HouseRules);
