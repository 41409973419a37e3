/** Talking from a seat. What has been typed for one channel is never sent to another, unless the player chooses that. */

import { all, on, one, setAria } from "/static/js/dom.js";
import { request } from "/static/js/http.js";
import { say } from "/static/js/sentences.js";
import { unlessBusy } from "/static/js/taps.js";
import { explain } from "./api.js";

const field = one("#message", HTMLInputElement);
/** @type {string | undefined} */
let channel;
let wasOpen = false;
let heard = "";

/** To be called whenever the page has changed. */
export function showTalk() {
  const buttons = all("[data-channel]", HTMLButtonElement);
  const open = buttons.filter(({ disabled }) => !disabled).map(({ dataset }) => dataset.channel);
  if (!channel || (!open.includes(channel) && !field.value)) [channel] = open;
  if (open.includes(channel) && !wasOpen) say(one("#say"), {});
  wasOpen = open.includes(channel);
  for (const button of buttons) setAria(button, "pressed", button.dataset.channel === channel);
  one("#talk").hidden = buttons.length === 0;
  one(".channels").hidden = buttons.length === 1 && channel === "all" && open.includes(channel);

  const list = one(".messages");
  if (heard !== (heard = String(list.textContent))) list.scrollTop = list.scrollHeight;
}

/** @param {string} token */
export function watchTalk(token) {
  /** @param {HTMLElement} form */
  async function send(form) {
    const text = field.value;
    if (!text.trim()) return;
    if (!channel) return say(form, { "channel-closed": true });
    try {
      await request("POST", "/seat/say", { token, body: { channel, text } });
    } catch (error) {
      return void explain(form, error);
    }
    say(form, {});
    // The next message may have been begun while this one was on its way.
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
  }

  on("submit", "#say", (form, event) => {
    event.preventDefault();
    field.focus();
    return unlessBusy(form, () => send(form));
  });
  on("input", "#message", () => {
    say(one("#say"), {});
    showTalk();
  });
  on("click", "[data-channel]", ({ dataset }) => {
    channel = dataset.channel;
    say(one("#say"), {});
    showTalk();
  });
}
