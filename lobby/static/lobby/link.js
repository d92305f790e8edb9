// Copies a table's link.

import { el } from "../site/dom.js";
import { toast } from "../site/toast.js";

export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // Browsers have no `navigator.clipboard` over plain HTTP, which is how a LAN is served.
    if (!copyBySelecting(link)) return toast(`Copy this link by hand: ${link}`);
  }
  toast("The link is copied. Send it to your opponent.");
}

function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = el("input", { class: "offstage", value: text, readonly: "" });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}
