// What every page does: keeps a player connected, and shows their seat and any lost connection.

import { Socket } from "../live/socket.js";
import { Seat } from "../lobby/seat.js";
import { seatBanner } from "../lobby/seat-banner.js";
import { playerName } from "../players/name.js";
import { byId, fill } from "../web/dom.js";
import { tabMemory } from "../web/storage.js";
import { toast } from "../web/toast.js";

export const signedIn = "player" in document.body.dataset;
export const socket = new Socket();
export const seat = new Seat(socket);

const me = document.body.dataset.player;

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
  // Another tab, or an admin, has changed who is signed in, so this page was drawn for somebody else.
  if (player?.name !== me) {
    tabMemory.set("signed out", !player);
    location.reload();
  } else if (player) showMe(player);
});
socket.on("down", ({ crowdedOut }) =>
  warn(
    crowdedOut
      ? "Too many tabs are open. Close some, then reload."
      : "The connection is lost. Reconnecting…",
  ),
);
socket.on("server.status", ({ available }) =>
  warn(available ? "" : "The server cannot save just now. Games wait, and no move is lost."),
);
socket.on("warning", ({ message }) => toast(message));
socket.on("lobby.diff", ({ players }) => players.filter(({ name }) => name === me).forEach(showMe));

// A page that comes back from the browser's history has missed everything since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (tabMemory.get("signed out")) {
  tabMemory.set("signed out", false);
  if (!signedIn) toast("You have been signed out.");
}
if (byId("seat")) seatBanner(byId("seat"), seat);
if (signedIn) socket.start();
