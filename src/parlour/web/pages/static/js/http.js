/** Calls to the server that outlast a lost connection or a restart. */

import { showConnectionLost } from "./notices.js";

const PATIENCE_MS = 10_000;
const LONGEST_PAUSE_MS = 2000;

/** The server said no. `body` is its answer, in the shape of the API that was called. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {any} body
   */
  constructor(status, body) {
    super(body?.detail ?? body?.data ?? body?.error ?? body?.failure ?? body?.reason ?? `HTTP ${status}`);
    this.status = status;
    this.body = body;
  }
}

/**
 * Resolves with the answer, parsed if it is JSON, or rejects with `Refused`. While the server is out of reach it says
 * so on the page and tries again, always with the same Idempotency-Key, so that a move is made once. With `onBusy`, a 503 is the
 * caller's to explain, and is tried again just the same.
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, token?: string | null, signal?: AbortSignal, key?: string, onBusy?: () => void, onRenewal?: (token: string) => void}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, token, signal, key = randomKey(), onBusy, onRenewal } = {}) {
  const headers = headersFor(token);
  if (method !== "GET") headers.set("Idempotency-Key", key);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const sent = { method, headers, body: JSON.stringify(body) };

  for (let failures = 0; ; failures++) {
    const answer = await tryOnce(path, sent, signal);
    signal?.throwIfAborted();
    if (answer && !isOutage(answer.status)) {
      showConnectionLost(false);
      if (answer.renewal) onRenewal?.(answer.renewal);
      if (answer.status >= 400) throw new Refused(answer.status, answer.content);
      return answer.content;
    }
    if (answer?.status === 503 && onBusy) {
      showConnectionLost(false);
      onBusy();
      await backOff(failures);
    } else await waitToReconnect(failures);
  }
}

/**
 * Asks for refusals in the page's language.
 * @param {string | null} [token]
 */
export function headersFor(token) {
  const headers = new Headers({ "Parlour-Language": document.documentElement.lang });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  return headers;
}

/**
 * The answer, or null if none came in time.
 * @param {string} path
 * @param {RequestInit} sent
 * @param {AbortSignal} [signal]
 */
async function tryOnce(path, sent, signal) {
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const patience = setTimeout(giveUp, PATIENCE_MS);
  signal?.addEventListener("abort", giveUp);
  const answer = await fetch(path, { ...sent, signal: attempt.signal }).then(read).catch(() => null);
  clearTimeout(patience);
  signal?.removeEventListener("abort", giveUp);
  return answer;
}

/** @param {number} status */
export function isOutage(status) {
  return status >= 502 && status <= 504;
}

/** @param {number} failures How many tries in a row have failed before this one. */
export function waitToReconnect(failures) {
  showConnectionLost(true);
  return backOff(failures);
}

/** @param {number} failures */
function backOff(failures) {
  return new Promise((resolve) => setTimeout(resolve, Math.min(200 * 2 ** failures, LONGEST_PAUSE_MS)));
}

/** @param {Response} response */
async function read(response) {
  const isJson = /^application\/(problem\+)?json/.test(response.headers.get("Content-Type") ?? "");
  const content = await (isJson ? response.json() : response.text());
  return { status: response.status, content, renewal: response.headers.get("Renewed-Token") };
}

/** Not `crypto.randomUUID`, which a page on a home network's plain HTTP does not have. */
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
