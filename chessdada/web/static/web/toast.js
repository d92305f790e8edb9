// Shows a short message at the foot of the page for a few seconds.

import { byId } from "./dom.js";

const SHOWN_MS = 5000;

let hideTimer;

export function toast(text) {
  const box = byId("toast");
  box.hidden = false;
  box.textContent = text;
  clearTimeout(hideTimer);
  hideTimer = setTimeout(() => {
    box.hidden = true;
  }, SHOWN_MS);
}

/** Shows the message of a refusal from the server, or of any other error. */
export function toastRefusal(refusal) {
  toast(refusal.message);
}
