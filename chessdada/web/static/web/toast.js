// Shows a short message at the foot of the page for a few seconds.

import { byId } from "./dom.js";
import { tabStorage } from "./storage.js";

const SHOWN_MS = 5000;
const KEY = "toast";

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

/** Shows a toast that the tab's next page shows again, if it opens before there was time to read. */
export function lastingToast(text) {
  toast(text);
  tabStorage.set(KEY, { text, until: Date.now() + SHOWN_MS });
}

/** Shows any lasting toast that the page before this one left. */
export function resumeToast() {
  const left = tabStorage.get(KEY);
  tabStorage.set(KEY, null);
  if (left?.until > Date.now()) toast(left.text);
}
