// Fetches the lobby's card of tournaments again when one is set up, starts or finishes.

import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";

// Everyone in the lobby hears at once, so each waits a moment of their own.
const SPREAD_MS = 3000;

async function refresh() {
  const response = await fetch("/tournaments/current").catch(() => null);
  if (!response?.ok || response.redirected) return;
  const copy = new DOMParser().parseFromString(await response.text(), "text/html");
  byId("tournaments").replaceWith(copy.getElementById("tournaments"));
}

socket.on("tournaments.changed", () => setTimeout(refresh, Math.random() * SPREAD_MS));
