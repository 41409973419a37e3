/** A team's page. The address names the ground, so that a reload or the back button finds it again. */

import "/static/js/count-down.js";
import { all, on, one, setAria } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { toast, toastFailure } from "/static/js/notices.js";
import { unlessBusy } from "/static/js/taps.js";
import { line, remarksOn } from "../arena/commentary.js";
import { animate } from "../arena/field.js";

const TOKEN_KEY = "ctc-team-token";
const PAUSE_MS = 2000;
const ANIMATION_MS = 900;

const desk = one("#desk");
const ground = () => encodeURIComponent(location.hash.slice(1));
const openRound = () => Number(document.getElementById("training")?.dataset.round ?? 0);

/** @type {{player?: string, action?: string}} An order in the making. */
let order = {};
let loading = new AbortController();
let told = "";
/** The list of rounds ends before this one, or with the latest. */
let before = "";

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, signal?: AbortSignal}} [options]
 */
const call = (method, path, options) => request(method, path, { ...options, token: sessionStorage.getItem(TOKEN_KEY) });

async function load() {
  loading = new AbortController();
  const isSignedIn = sessionStorage.getItem(TOKEN_KEY) !== null;
  one("#sign-in").hidden = isSignedIn;
  if (isSignedIn) return call("GET", `/play/capture-the-code/training/desk?ground=${ground()}${before && `&before=${before}`}`, { signal: loading.signal });
}

const refresh = live(desk, load, {
  poll: { ms: PAUSE_MS, while: () => document.querySelector("[data-running]") },
  onShown() {
    showOrder(order);
    return tellLastRound();
  },
  onError(error) {
    if (!(error instanceof Refused)) throw error;
    if (error.status === 401 || (error.status === 403 && !ground())) return signOut(true);
    toastFailure(error);
    if (ground()) location.replace("#");
  },
});

/** For another team or ground, to which no answer that is on its way belongs. */
function startAfresh() {
  loading.abort();
  desk.replaceChildren();
  return refresh();
}

async function tellLastRound() {
  const round = openRound() - 1;
  const path = `/ctc/training/${ground()}/round/${round}`;
  if (round < 0 || path === told) return;
  const { effects, holder } = await call("GET", path, { signal: loading.signal });
  told = path;
  const remarks = effects.length ? remarksOn(effects) : [{ type: holder ? "held" : "loose", player: holder }];
  one("#commentary").replaceChildren(...remarks.map((remark) => line(remark, round)));
  animate(effects, ANIMATION_MS);
}

/** @param {boolean} wasRefused */
function signOut(wasRefused) {
  sessionStorage.removeItem(TOKEN_KEY);
  one("#wrong-token").hidden = !wasRefused;
  startAfresh();
}

/** @param {typeof order} wanted */
function showOrder(wanted) {
  order = wanted;
  const needed = order.action ? "target" : order.player ? "action" : "player";
  for (const hint of all("[data-hint]")) hint.hidden = hint.dataset.hint !== needed;
  for (const player of all("[data-player]")) setAria(player, "pressed", player.dataset.player === order.player);
  for (const button of all("[data-action]", HTMLButtonElement)) {
    button.disabled = !order.player;
    setAria(button, "pressed", button.dataset.action === order.action);
  }
}

/** @param {string} action With its target, as the path has it. */
async function enter(action) {
  const { player } = order;
  one(`#player-${player}`).focus({ preventScroll: true });
  showOrder({});
  try {
    const result = await call("POST", `/ctc/training/${ground()}/user/${player}/action/${action}?round=${openRound()}`);
    if (!result.accepted) toastFailure(new Error(result.reason));
  } finally {
    await refresh();
  }
}

/**
 * @param {string} selector
 * @param {(fields: Record<string, string>, form: HTMLElement) => unknown} handle
 */
function onSubmit(selector, handle) {
  on("submit", selector, (form, event) => {
    event.preventDefault();
    const fields = [...new FormData(/** @type {HTMLFormElement} */ (form))];
    handle(Object.fromEntries(fields.map(([name, value]) => [name, `${value}`.trim()])), form);
  });
}

onSubmit("#sign-in", ({ token }) => {
  sessionStorage.setItem(TOKEN_KEY, token);
  one("#sign-in", HTMLFormElement).reset();
  refresh();
});
onSubmit("#pick-up", (fields) => (location.hash = fields.ground));
onSubmit("[data-opens]", async ({ opponent, rounds, roundMillis, sealed }, form) => {
  const body = opponent ? { opponent, rounds: Number(rounds), roundMillis: Number(roundMillis), sealed: Boolean(sealed), wait: true } : {};
  await unlessBusy(form, async () => {
    await signPlayers();
    location.hash = await call("PUT", `/ctc/${form.dataset.opens}`, { body });
  });
});

/** For a team that has none, and under the names that `parlour ctc play` would give them. */
async function signPlayers() {
  const count = Number(document.getElementById("to-sign")?.dataset.count ?? 0);
  if (!count || (await call("GET", "/ctc/me")).teamMembers.length) return;
  for (let number = 1; number <= count; number++) await call("PUT", "/ctc/player", { body: { name: `player_${number}` } });
}

on("click", "#copy", ({ dataset: { done = "" } }) => {
  one("#command", HTMLInputElement).select();
  // Not `navigator.clipboard`, which a page on plain HTTP does not have.
  if (document.execCommand("copy")) toast(done);
});
on("click", "#call-off", (button) => unlessBusy(button, () => call("DELETE", `/ctc/competition/${ground()}`).then(refresh)));
on("click", "[data-before]", (button) => {
  before = button.dataset.before ?? "";
  refresh();
});
on("click", "#sign-out", () => signOut(false));
on("click", "[data-player]", ({ dataset: { player } }) => {
  if (player === order.player) showOrder({});
  else if (order.action) enter(`${order.action}/target/${player}`);
  else showOrder({ player });
});
on("click", "[data-action]", ({ dataset: { action = "", aimed } }) => {
  if (aimed === undefined) enter(action);
  else showOrder({ ...order, action });
});
on("keydown", "body", (_, event) => event.key === "Escape" && showOrder({}));
on("click", "#turn", async (button) => {
  showOrder({});
  before = "";
  await unlessBusy(button, () => call("POST", `/ctc/training/${ground()}/turn?round=${button.dataset.round}`));
  await refresh();
});

addEventListener("hashchange", async () => {
  [order, told, before] = [{}, "", ""];
  await startAfresh();
  desk.querySelector("h1")?.focus();
});
