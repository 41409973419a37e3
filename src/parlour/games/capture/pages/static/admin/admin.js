/** The lecturer's page. All that it does goes through the public API. */

import { all, on, one } from "/static/js/dom.js";
import { Refused, request } from "/static/js/http.js";
import { live } from "/static/js/live.js";
import { toast, toastFailure } from "/static/js/notices.js";
import { unlessBusy } from "/static/js/taps.js";
import { importList, previewWith } from "./class-list.js";
import { entrants, showEntrants, teamSize } from "./entrants.js";

const STORED = "parlour.ctc.admin";
const REFRESH_MS = 2000;

let loading = new AbortController();

const isUnlocked = () => Boolean(sessionStorage.getItem(STORED));

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, signal?: AbortSignal}} [options]
 */
function call(method, path, options) {
  return request(method, path, { ...options, token: sessionStorage.getItem(STORED) });
}

async function load() {
  loading = new AbortController();
  if (isUnlocked()) return call("GET", "/play/capture-the-code/admin/lists", { signal: loading.signal });
}

const refresh = live(one("#desk"), load, {
  poll: { ms: REFRESH_MS, while: isUnlocked },
  onShown() {
    showDesk(true);
    showEntrants();
  },
  onError: (error) => (error instanceof Refused && [401, 403].includes(error.status) ? lock(true) : toastFailure(error)),
});

/** @param {boolean} wasWrong */
function lock(wasWrong) {
  loading.abort();
  sessionStorage.removeItem(STORED);
  for (const list of all("[data-part]")) list.replaceChildren();
  one("#import", HTMLFormElement).reset();
  showDesk(false);
  one("#wrong-token").hidden = !wasWrong;
  one("#unlock input").focus();
}

/** @param {boolean} open */
function showDesk(open) {
  one("#unlock").hidden = open;
  one("#desk").hidden = one("#lock").hidden = !open;
}

/**
 * Sends a form once at a time, and shows a refusal beside it.
 * @param {string} selector
 * @param {(values: FormData, form: HTMLFormElement) => Promise<unknown>} send
 */
function onSubmit(selector, send) {
  const form = one(selector, HTMLFormElement);
  const refusal = one(".refusal", HTMLElement, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await unlessBusy(form, async () => {
      refusal.hidden = true;
      try {
        await send(new FormData(form), form);
      } catch (error) {
        one("p", HTMLElement, refusal).textContent = error instanceof Error ? error.message : "";
        refusal.hidden = false;
      }
      refresh();
    });
  });
}

one("#unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  const input = one("#unlock input", HTMLInputElement);
  loading.abort();
  sessionStorage.setItem(STORED, input.value.trim());
  input.value = "";
  refresh();
});

on("click", "#lock", () => lock(false));

previewWith((body) => call("POST", "/ctc/admin/teams/preview", { body }));
onSubmit("#import", () => importList((body) => call("POST", "/ctc/admin/teams", { body })));

onSubmit("#start", (values, form) => {
  const numbers = all("[type=number]", HTMLInputElement, form).filter((input) => input.value);
  const body = {
    name: values.get("name"),
    format: values.get("format"),
    teams: entrants(),
    teamSize: teamSize(), // the one that is shown, so that a team that has just shrunk can't change it unseen
    sealed: values.has("sealed"),
    ...Object.fromEntries(numbers.map((input) => [input.name, input.valueAsNumber])),
  };
  return call("PUT", "/ctc/tournament", { body });
});

// The browser can't point at a bad setting while its section is folded away.
one("#start details").addEventListener("invalid", () => one("#start details").setAttribute("open", ""), true);

on("click", "[data-ask]", async ({ dataset: { ask, done, method = "", path = "" } }) => {
  if (!confirm(ask)) return;
  try {
    await call(method, path);
  } catch (error) {
    return toastFailure(error);
  }
  await refresh();
  if (done) toast(done);
});

on("click", "[data-file]", ({ dataset: { file = "" } }) =>
  call("GET", file).then((text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: file.split("/").pop() }).click();
    URL.revokeObjectURL(href);
  }, toastFailure),
);

if (!isUnlocked()) lock(false);
