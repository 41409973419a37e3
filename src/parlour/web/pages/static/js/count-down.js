/** `<count-down ms="…" paused>`. The server gives the time that is left, so a device's wrong clock doesn't matter. */

const URGENT_SECONDS = 5;

export class CountDown extends HTMLElement {
  static observedAttributes = ["ms", "paused"];

  #endsAt = 0;
  #timer = 0;

  attributeChangedCallback() {
    this.#endsAt = Date.now() + Number(this.getAttribute("ms"));
    if (this.isConnected) this.#tick();
  }

  connectedCallback() {
    this.setAttribute("role", "timer");
    this.#tick();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #tick() {
    clearTimeout(this.#timer);
    const isPaused = this.hasAttribute("paused");
    const left = Math.max(0, isPaused ? Number(this.getAttribute("ms")) : this.#endsAt - Date.now());
    const seconds = Math.ceil(left / 1000);
    this.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.classList.toggle("urgent", !isPaused && seconds <= URGENT_SECONDS);
    if (left && !isPaused) this.#timer = setTimeout(() => this.#tick(), left % 1000 || 1000);
  }
}

customElements.define("count-down", CountDown);
