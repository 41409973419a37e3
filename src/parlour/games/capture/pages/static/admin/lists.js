/** Puts the lists that the server renders into the page, without undoing what the lecturer is doing in them. */

import { all, one } from "/static/js/dom.js";

/** @type {Map<string | undefined, string>} */
const shown = new Map();

/** @param {string} html */
export function showLists(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  for (const part of all("[data-part]", HTMLElement, fresh.content)) {
    if (shown.get(part.dataset.part) === part.innerHTML) continue;
    shown.set(part.dataset.part, part.innerHTML);
    const focused = document.activeElement?.id;
    for (const element of all("details[id], input[id]", HTMLElement, part)) {
      const old = document.getElementById(element.id);
      if (old instanceof HTMLDetailsElement) element.toggleAttribute("open", old.open);
      if (old instanceof HTMLInputElement) element.toggleAttribute("checked", old.checked);
    }
    one(`#${part.dataset.part}`).replaceChildren(...part.childNodes);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

export function clearLists() {
  for (const name of shown.keys()) one(`#${name}`).replaceChildren();
  shown.clear();
}
