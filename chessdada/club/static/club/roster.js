// The roster's pages: checks a file's size, confirms only once, and prints the slips.

import { byId } from "../web/dom.js";

byId("file")?.addEventListener("change", ({ target }) => {
  const most = Number(target.dataset.mostBytes);
  const advice = `An upload is at most ${most / 1024} KiB. Save it as CSV, or split it in two.`;
  target.setCustomValidity(target.files[0]?.size > most ? advice : "");
  target.reportValidity();
});

// A second click would replace the only page that ever shows the passwords.
byId("confirm")?.addEventListener("submit", ({ target }) => {
  const button = target.querySelector("[type=submit]");
  button.disabled = true;
  button.value = "Making the accounts…";
});

byId("print")?.addEventListener("click", () => print());
