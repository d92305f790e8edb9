// Says something briefly, at the foot of the page.

import { byId } from "./dom.js";

let hiding;

export function toast(text) {
  const box = byId("toast");
  box.hidden = false;
  box.textContent = text;
  clearTimeout(hiding);
  hiding = setTimeout(() => {
    box.hidden = true;
  }, 5000);
}

export function complain(refusal) {
  toast(refusal.message);
}
