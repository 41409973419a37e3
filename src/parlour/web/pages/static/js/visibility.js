/** A hidden tab asks the server nothing: a browser has only six connections to it, for all its tabs. */

/** Resolves once the tab is shown, which is at once unless it is hidden. */
export async function untilShown() {
  while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

/**
 * Waits for the next round of a poll, which in a hidden tab does not come.
 * @param {number} ms
 */
export async function pauseUntilShown(ms) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  await untilShown();
}
