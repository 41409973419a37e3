/** Keeping what the server rendered up to date. */

import { all } from "/static/js/dom.js";
import { follow } from "/static/js/stream.js";

/** @type {WeakMap<Element, string>} */
const rendered = new WeakMap();

/**
 * Fills each `data-part` from its namesake in the HTML. One that has not changed is left alone, with its open dialogs.
 * @param {ParentNode} within
 * @param {string} html
 * @param {string} [except] A part that the user is working on.
 */
export function showParts(within, html, except) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = document.activeElement;
  for (const { dataset, innerHTML } of all("[data-part]", HTMLElement, template.content)) {
    for (const part of all(`[data-part="${dataset.part}"]`, HTMLElement, within)) {
      if (dataset.part === except) rendered.delete(part);
      else if (rendered.get(part) !== innerHTML) {
        rendered.set(part, innerHTML);
        part.innerHTML = innerHTML.trim(); // so that a blank part is `:empty`
      }
    }
  }
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/**
 * Runs the task for every call, but one run at a time, so that an old answer never follows a newer one. Calls made
 * during a run share the next.
 * @param {() => Promise<void>} task
 */
export function inTurn(task) {
  /** @type {Promise<void> | undefined} */
  let waiting;
  let running = Promise.resolve();
  const start = () => {
    waiting = undefined;
    return (running = task());
  };
  return () => (waiting ??= running.then(start, start));
}

/**
 * @param {string} token The table screen's.
 * @param {() => unknown} refresh Called whenever what everyone knows may have changed.
 * @param {() => boolean} [isAudible] Whether the page speaks, and so must go on while it is hidden.
 */
export function followTable(token, refresh, isAudible) {
  return follow("/werewolves/screen/events", { token, onOpen: refresh, onEvents: refresh, isAudible });
}
