// Copies text out of the field that shows it.

import { toast } from "./toast.js";

export async function copyField(field, what, advice = "") {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Browsers have no `navigator.clipboard` over plain HTTP, which is how a LAN is served.
    if (!document.execCommand("copy")) return toast(`The ${what} is selected. Copy it by hand.`);
  }
  toast(`The ${what} is copied. ${advice}`.trim());
}
