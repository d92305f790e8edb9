// Copies the text of a form field to the clipboard.

import { toast } from "./toast.js";

/** Selects a field's text and copies it. Resolves with whether the copy worked. */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Browsers have no `navigator.clipboard` over plain HTTP, which is how a LAN is served.
    return document.execCommand("copy");
  }
}

/** Copies a field's text, and says in a toast whether that worked. `what` names the text. */
export async function copyField(field, what, advice = "") {
  if (await copy(field)) toast(`The ${what} is copied. ${advice}`.trim());
  else toast(`The ${what} is selected. Copy it by hand.`);
}
