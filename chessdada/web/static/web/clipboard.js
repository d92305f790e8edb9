// Copies the text of a form field to the clipboard.

import { toast } from "./toast.js";
import { gettext } from "./words.js";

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

/** Copies a field's text, and shows the message `done` in a toast if that worked. */
export async function copyField(field, done) {
  toast(
    (await copy(field))
      ? done
      : gettext("The text could not be copied. It is selected, so you can copy it yourself."),
  );
}
