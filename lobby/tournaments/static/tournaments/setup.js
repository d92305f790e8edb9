// Shows only the setup form's fields that fit the chosen system, and keeps a name that was typed.

import { byId } from "../web/dom.js";

const form = byId("setup");

function showWhatFits() {
  const system = form.querySelector("[name=system]:checked").dataset;
  const key = system.onlyWay || form.elements.play.value;
  const way = form.querySelector(`[name=play][value="${key}"]`).dataset;
  const settings = `${system.settings} ${way.settings}`.split(" ");
  for (const part of form.querySelectorAll("[data-when]")) {
    part.hidden = !settings.includes(part.dataset.when);
  }
}

function keepName(name) {
  for (const link of document.querySelectorAll(".starters a")) {
    const address = new URL(link.href);
    address.searchParams.set("name", name);
    link.href = address;
  }
}

const typedBefore = new URLSearchParams(location.search).get("name");
if (typedBefore) keepName(typedBefore);
form.elements.name.addEventListener("input", ({ target }) => keepName(target.value));
form.addEventListener("change", showWhatFits);
addEventListener("pageshow", showWhatFits);
showWhatFits();
