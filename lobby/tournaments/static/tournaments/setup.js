// Shows only those fields of the setup form that fit the chosen system and way of playing.

import { byId } from "../web/dom.js";

const form = byId("setup");

function showWhatFits() {
  const system = form.elements.system.value;
  const chosen = [system, system === "arena" ? "live" : form.elements.play.value];
  for (const part of form.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").some((word) => chosen.includes(word));
  }
}

form.addEventListener("change", showWhatFits);
addEventListener("pageshow", showWhatFits);
showWhatFits();
