// Shows only those fields of the setup form that fit the chosen system and way of playing.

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

form.addEventListener("change", showWhatFits);
addEventListener("pageshow", showWhatFits);
showWhatFits();
