// Copies text out of the field that shows it.

import { toast } from "./toast.js";

/** Returns whether it worked. */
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

export async function copyField(field, what, advice = "") {
  if (await copy(field)) toast(`The ${what} is copied. ${advice}`.trim());
  else toast(`The ${what} is selected. Copy it by hand.`);
}
