/** The host's controls, on the page of his own seat. */

/**
 * Fills the element, and keeps it up to date, if this browser hosts the seat's table. Call it once.
 * @param {HTMLElement} element One that the page never replaces.
 * @param {string} [token] The seat's.
 */
export async function mountHostControls(element, token = localStorage.getItem("werewolves.seat") ?? "") {
  element.hidden = !token || !localStorage.getItem("werewolves.hosting");
}
