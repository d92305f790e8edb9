// Runs the admin's roster pages: checks the size of an upload, stops the form from being confirmed
// twice, and prints the password slips.

import { byId } from "../web/dom.js";

byId("file")?.addEventListener("change", ({ target }) => {
  const maxBytes = Number(target.dataset.maxBytes);
  const advice = `An upload is at most ${maxBytes / 1024} KiB. Save it as CSV, or split it in two.`;
  target.setCustomValidity(target.files[0]?.size > maxBytes ? advice : "");
  target.reportValidity();
});

// A second click would replace the only page that ever shows the passwords.
byId("confirm")?.addEventListener("submit", ({ target }) => {
  const button = target.querySelector("[type=submit]");
  button.disabled = true;
  button.value = "Making the accounts…";
});

byId("print")?.addEventListener("click", () => print());
