// Counts and filters the checklist of who is here, and adds anyone who has just been given an account.

import { byId, setText } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";
import { ngettext } from "../web/words.js";
import { updateRegions } from "./regions.js";

const form = byId("checklist");
const find = byId("find");
const TICKS = `ticks ${location.pathname} ${byId("lines").dataset.round}`;
const boxes = () => [...form.querySelectorAll("[name=present]")];

function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function show() {
  const words = folded(find.value.trim());
  for (const label of form.querySelectorAll(".checklist label")) {
    label.hidden = !folded(label.textContent).includes(words);
  }
  if (words) byId("others")?.setAttribute("open", "");
  const count = form.querySelectorAll("[name=present]:checked").length;
  setText(byId("count"), ngettext("%(count)s ticked", "%(count)s ticked", count));
}

/** Keeps the ticks over a reload, until they have been sent. */
function keepTicks() {
  tabStorage.set(TICKS, Object.fromEntries(boxes().map((box) => [box.value, box.checked])));
}

async function readAgain() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const copy = new DOMParser().parseFromString(await response.text(), "text/html");
  if (copy.getElementById("lines")?.dataset.round === byId("lines").dataset.round) {
    updateRegions(copy, { keepsInput: true });
  } else {
    location.replace(response.url); // The round has moved on in another tab.
  }
}

form.addEventListener("input", show);
form.addEventListener("input", keepTicks);
form.addEventListener("submit", () => tabStorage.set(TICKS, null));
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.ticks) return;
  const isAll = target.dataset.ticks === "all";
  const list = (isAll && byId("expected")) || form;
  for (const box of list.querySelectorAll(".checklist label:not([hidden]) input")) {
    // A teacher who ticks the whole class does not mean themselves.
    if (!(isAll && "own" in box.dataset)) box.checked = isAll;
  }
  keepTicks();
  show();
});
// Enter after typing a name must not pair the round.
find.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});
document.addEventListener("regions-updated", show);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) readAgain();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) readAgain();
});
const kept = tabStorage.get(TICKS) ?? {};
for (const box of boxes()) if (Object.hasOwn(kept, box.value)) box.checked = kept[box.value];
show();
