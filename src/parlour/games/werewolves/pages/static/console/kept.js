/** What a tab keeps through a reload, for as long as the game stays on the same step. */

/**
 * @param {string} name
 * @param {string} step
 * @returns {any}
 */
export function recall(name, step) {
  const kept = JSON.parse(sessionStorage.getItem(`werewolves.${name}`) ?? "null");
  return kept?.step === step ? kept.value : undefined;
}

/**
 * @param {string} name
 * @param {string} step
 * @param {unknown} value
 */
export function keep(name, step, value) {
  sessionStorage.setItem(`werewolves.${name}`, JSON.stringify({ step, value }));
}
