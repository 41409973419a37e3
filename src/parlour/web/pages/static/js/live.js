/** Keeping what the server renders up to date: fetch a fragment, patch the page, and do so again at every event. */

import { patch } from "./patch.js";
import { follow } from "./stream.js";
import { pauseUntilShown } from "./visibility.js";

/**
 * @typedef {object} Stream
 * @property {string} path
 * @property {string | null} [token]
 * @property {() => boolean} [isAudible] Whether the page speaks, and so must go on while it is hidden.
 */

/**
 * Shows a fragment in `root` now, and again whenever it may have changed. patch.js says what a change leaves alone.
 * @param {Element} root
 * @param {(events?: any[]) => Promise<string | undefined>} load Fetches the HTML. It gets the events since the last
 *   fetch, if those are the only reason for this one. If it gives none, or is aborted, the page stays as it is.
 * @param {object} [options]
 * @param {Stream | (() => Stream)} [options.stream] Followed, and asked for if it is a function, once the fragment has been shown.
 * @param {{ms: number, while: () => unknown}} [options.poll] For a page that has no stream.
 * @param {() => unknown} [options.onShown] Runs after every patch. The next fetch waits for it, so it must not await a refresh.
 * @param {(error: unknown) => unknown} [options.onError] Takes a failure of `load`, `onShown` or the stream, and throws what it can't explain.
 * @returns {() => Promise<void>} Refreshes at once, and resolves when an answer asked for after the call has been dealt with.
 */
export function live(root, load, { stream, poll, onShown, onError = rethrow } = {}) {
  let isFollowing = false;
  let fetches = 0;
  /** @type {any[] | undefined} */
  let unshown;

  async function show() {
    const events = unshown;
    unshown = [];
    const html = await load(events).catch((error) => {
      unshown = undefined;
      throw error;
    });
    if (html === undefined) return;
    patch(root, html);
    await onShown?.();
    if (!stream || isFollowing) return;
    isFollowing = true;
    const { path, ...options } = typeof stream === "function" ? stream() : stream;
    follow(path, { ...options, onOpen: refresh, onEvents }).catch(onError);
  }

  /** @param {any[]} events */
  function onEvents(events) {
    unshown &&= [...unshown, ...events];
    return fetchInTurn();
  }

  function refresh() {
    unshown = undefined;
    return fetchInTurn();
  }

  const fetchInTurn = inTurn(async () => {
    const thisFetch = ++fetches;
    try {
      await show();
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) onError(error);
    } finally {
      if (poll?.while()) pauseUntilShown(poll.ms).then(() => (thisFetch === fetches ? refresh() : undefined));
    }
  });
  refresh();
  return refresh;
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

/** @param {unknown} error */
function rethrow(error) {
  throw error;
}
