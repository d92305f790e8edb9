// Runs a tournament's page, and its view for a projector.

import { play } from "../games/sounds.js";
import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";
import { holdSuddenControls } from "../web/sudden-controls.js";
import { follow } from "./live-part.js";

function narrowTicks() {
  const words = document.querySelector("[name=find]")?.value.toLowerCase() ?? "";
  for (const label of document.querySelectorAll(".ticks label")) {
    label.hidden = !label.textContent.toLowerCase().includes(words);
  }
}

socket.on("hello", ({ game }) => {
  // A game that started while this page was loading has sent no `game.started` to it.
  const waited =
    byId("next")?.querySelector(".waiting") && !byId("next").querySelector("[href^='/games/']");
  if (game && waited) location.assign(`/games/${game}`);
});
follow();
socket.on("tournament.deleted", () => location.assign("/tournaments"));
socket.on("warning", () => play("offer"));
socket.start();

document.addEventListener("input", narrowTicks);
document.addEventListener("regions-updated", narrowTicks);
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-prints]")) print();
  if (!target.matches("[data-ticks-shown]")) return;
  for (const box of document.querySelectorAll(".ticks label:not([hidden]) input:not([data-own])"))
    box.checked = true;
});
// A swap on another device can put other players under the organiser's finger.
for (const region of document.querySelectorAll(".tasks, #view[data-takes-taps]")) {
  holdSuddenControls(region, { onlyReplacing: true });
}
