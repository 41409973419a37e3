/** The form for a class list: it shows what the server understands of a file, before and after the import. */

import { all, one } from "/static/js/dom.js";
import { inTurn } from "/static/js/live.js";
import { toastFailure } from "/static/js/notices.js";
import { say } from "/static/js/sentences.js";

/** @typedef {(body: object) => Promise<any>} Send */

const form = one("#import", HTMLFormElement);
const chooser = one("[type=file]", HTMLInputElement, form);
const understood = one("#understood");

/** @type {Promise<string> | undefined} In base64. A browser won't read a chosen file again once it has changed. */
let file;
/** An answer is shown only if nothing was asked after it. */
let asked = 0;

function forget() {
  [file, understood.hidden] = [undefined, true];
  asked++;
}

form.addEventListener("reset", forget);
// Or choosing the same file, once it is mended, would be no change.
chooser.addEventListener("click", () => {
  chooser.value = "";
  forget();
});
chooser.addEventListener("change", () => {
  const encode = (/** @type {ArrayBuffer} */ bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  file = chooser.files?.[0]?.arrayBuffer().then(encode);
});

async function upload() {
  const values = new FormData(form);
  return {
    file: await file,
    teamColumn: values.get("teamColumn") || null,
    playerColumns: values.getAll("playerColumns").filter(Boolean),
    teamPrefix: values.get("teamPrefix"),
    fillDown: values.has("fillDown"),
  };
}

/** @param {Send} send */
export function previewWith(send) {
  const preview = inTurn(async () => {
    if (!file) return;
    const thisOne = ++asked;
    const found = await send(await upload());
    if (thisOne !== asked) return;
    one("#headings").replaceChildren(...found.headings.map((/** @type {string} */ heading) => new Option(heading)));
    if (found.faults.length) one("#columns", HTMLDetailsElement).open = true;
    show(found, false);
  });
  form.addEventListener("change", () => {
    one(".refusal", HTMLElement, form).hidden = true;
    preview().catch(toastFailure);
  });
}

/** @param {Send} send */
export async function importList(send) {
  asked++;
  understood.hidden = true;
  const done = await send(await upload());
  form.reset();
  show({ ...done, teams: [], faults: [] }, true);
}

/**
 * @param {any} found
 * @param {boolean} isImported
 */
function show(found, isImported) {
  /** @type {Record<string, string[]>} */
  const lines = {
    ...found,
    teams: found.teams.map((/** @type {any} */ { teamName, players }) => `${teamName} (${players.length}) ${players.join(", ")}`),
    respelled: Object.entries(found.respelled).map((pair) => pair.join(" → ")),
  };
  for (const part of all("[data-lines]", HTMLElement, understood)) {
    one("p", HTMLElement, part).textContent = lines[part.dataset.lines ?? ""].join("\n");
    part.hidden = !lines[part.dataset.lines ?? ""].length;
  }
  for (const blank of all("[data-fill]", HTMLElement, understood)) blank.textContent = found[blank.dataset.fill ?? ""];
  say(understood, { teamColumn: found.teamColumn ? [found.teamColumn] : [], playerColumns: found.playerColumns ?? [] });
  one("#previewed").hidden = isImported || found.faults.length > 0;
  one("#imported").hidden = !isImported;
  understood.hidden = false;
}
