/** Server-sent events over `fetch`, because `EventSource` can't send a token in a header. */

import { Refused, headersFor, isOutage, waitToReconnect } from "./http.js";
import { showConnectionLost } from "./notices.js";
import { untilShown } from "./visibility.js";

// The server sends something at least every 15 s. A phone that slept may hold a dead connection that never says so.
const SILENCE_MS = 40_000;

/**
 * Follows a stream until it is refused (rejects with `Refused`) or aborted, and resumes it after any break. A hidden
 * tab gives its stream up, and gets what it missed when it is shown.
 * @param {string} path
 * @param {object} options
 * @param {string | null} [options.token]
 * @param {(events: any[]) => unknown} options.onEvents Gets the data of all the events that came together, with or without an id.
 * @param {() => unknown} [options.onOpen] Called at every connection: the time to fetch the view again.
 * @param {AbortSignal} [options.signal]
 * @param {() => boolean} [options.isAudible] Whether the page speaks, and so must go on while it is hidden.
 * @returns {Promise<never>}
 */
export async function follow(path, { token, onEvents, onOpen, signal, isAudible }) {
  const headers = headersFor(token);
  for (let failures = 0; ; ) {
    if (!isAudible?.()) await untilShown();
    signal?.throwIfAborted();
    const connection = new AbortController();
    const drop = () => connection.abort();
    // On being shown too, since the connection may have died while the device slept.
    const dropUnlessHeard = () => (document.hidden && isAudible?.()) || drop();
    let silence = setTimeout(drop, SILENCE_MS);
    document.addEventListener("visibilitychange", dropUnlessHeard);
    signal?.addEventListener("abort", drop);
    let wasOpen = false;
    try {
      const response = await fetch(path, { headers, signal: connection.signal });
      if (!response.ok && !isOutage(response.status) && response.status !== 429) {
        throw new Refused(response.status, await response.json());
      }
      if (response.ok && response.body) {
        wasOpen = true;
        failures = 0;
        showConnectionLost(false);
        onOpen?.();
        await readEvents(response.body, (events) => {
          clearTimeout(silence);
          silence = setTimeout(drop, SILENCE_MS);
          for (const { id } of events) if (id !== undefined) headers.set("Last-Event-ID", id);
          // Apart from this loop, so that a fault in the handler is not taken for a lost connection.
          if (events.length) queueMicrotask(() => onEvents(events.map(({ data }) => data)));
        });
      }
    } catch (error) {
      if (error instanceof Refused) throw error;
    } finally {
      clearTimeout(silence);
      document.removeEventListener("visibilitychange", dropUnlessHeard);
      signal?.removeEventListener("abort", drop);
    }
    signal?.throwIfAborted();
    const wasGivenUp = document.hidden && !isAudible?.();
    await (wasOpen || wasGivenUp ? new Promise((resolve) => setTimeout(resolve, 200)) : waitToReconnect(failures++));
  }
}

/**
 * @param {NonNullable<Response["body"]>} body
 * @param {(events: {id?: string, data: any}[]) => void} take Called for every chunk, a heartbeat too.
 */
async function readEvents(body, take) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) return;
    const frames = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = frames.pop() ?? "";
    const events = frames.map((frame) => ({ id: field(frame, "id: "), data: field(frame, "data: ") }));
    take(events.flatMap(({ id, data }) => (data === undefined ? [] : [{ id, data: JSON.parse(data) }])));
  }
}

/**
 * @param {string} frame
 * @param {string} label
 */
function field(frame, label) {
  return frame.split("\n").find((line) => line.startsWith(label))?.slice(label.length);
}
