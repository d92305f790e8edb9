// Copies a table's link out of the field that shows it.

import { toast } from "../site/toast.js";

export async function copyLink(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Browsers have no `navigator.clipboard` over plain HTTP, which is how a LAN is served.
    if (!document.execCommand("copy")) return toast("The link is selected. Copy it by hand.");
  }
  toast("The link is copied. Send it to your opponent.");
}
