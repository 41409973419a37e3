/** Server-sent events over `fetch`, because `EventSource` can't send a token in a header. */

import { Refused, isOutage, waitToReconnect } from "./http.js";
import { showConnectionLost } from "./notices.js";

// The server sends something at least every 15 s. A phone that slept may hold a dead connection that never says so.
const SILENCE_MS = 40_000;

/**
 * Follows a stream until it is refused (rejects with `Refused`) or aborted, and resumes it after any break.
 * @param {string} path
 * @param {object} options
 * @param {string | null} [options.token]
 * @param {(events: any[]) => unknown} options.onEvents Gets the data of all the events that came together.
 * @param {() => unknown} [options.onOpen] Called at every connection: the time to fetch the view again.
 * @param {AbortSignal} [options.signal]
 * @returns {Promise<never>}
 */
export async function follow(path, { token, onEvents, onOpen, signal }) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  for (let failures = 0; ; ) {
    const connection = new AbortController();
    const drop = () => connection.abort();
    const dropIfWoken = () => document.hidden || drop();
    let silence = setTimeout(drop, SILENCE_MS);
    document.addEventListener("visibilitychange", dropIfWoken);
    let wasOpen = false;
    try {
      const response = await fetch(path, { headers, signal: AbortSignal.any([connection.signal, signal ?? []].flat()) });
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
          for (const { id } of events) headers.set("Last-Event-ID", id);
          // Apart from this loop, so that a fault in the handler is not taken for a lost connection.
          if (events.length) queueMicrotask(() => onEvents(events.map(({ data }) => data)));
        });
      }
    } catch (error) {
      if (error instanceof Refused) throw error;
    } finally {
      clearTimeout(silence);
      document.removeEventListener("visibilitychange", dropIfWoken);
    }
    signal?.throwIfAborted();
    await (wasOpen ? new Promise((resolve) => setTimeout(resolve, 200)) : waitToReconnect(failures++));
  }
}

/**
 * @param {NonNullable<Response["body"]>} body
 * @param {(events: {id: string, data: any}[]) => void} take Called for every chunk, a heartbeat too.
 */
async function readEvents(body, take) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) return;
    const frames = (rest + value).split("\n\n");
    rest = frames.pop() ?? "";
    const found = frames.map((frame) => /^id: (.*)\ndata: (.*)$/s.exec(frame)).filter((match) => match !== null);
    take(found.map(([, id, data]) => ({ id, data: JSON.parse(data) })));
  }
}
