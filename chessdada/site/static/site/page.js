// What every page does: keeps a player connected, and shows their seat and any lost connection.

import { Socket } from "../live/socket.js";
import { Seat } from "../lobby/seat.js";
import { playerName } from "../players/name.js";
import { byId, fill } from "./dom.js";

export const signedIn = "player" in document.body.dataset;
export const socket = new Socket();
export const seat = new Seat(socket, byId("seat"));

let me = document.body.dataset.player;

export function showMe(player) {
  if (byId("me")) fill(byId("me"), playerName(player));
}

function warn(text) {
  document.body.toggleAttribute("data-connected", socket.connected);
  byId("connection").hidden = !text;
  byId("connection").textContent = text;
}

socket.on("hello", ({ player }) => {
  warn("");
  // Another tab has signed in or out, so this page was drawn for somebody else.
  if (Boolean(player) !== signedIn) location.reload();
  if (!player) return;
  me = player.name;
  showMe(player);
});
socket.on("down", () => warn("The connection is lost. Reconnecting…"));
socket.on("lobby.diff", ({ players }) => players.filter(({ name }) => name === me).forEach(showMe));

// A page that comes back from the browser's history has missed everything since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (signedIn) socket.start();
