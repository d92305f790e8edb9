// Fetches the lobby's card of recent results again when a game has ended.

import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";
import { refresher } from "../web/refresher.js";

// After a restart every page reconnects at once, so their fetches are spread over this time.
const AFTER_RECONNECTING_MS = 30_000;

/** Keeps the card current. It waits while the tab is hidden, or while the card is being used. */
export function followResults() {
  const refresh = refresher("results", byId("results").dataset.refreshedFrom);
  let isStale = false;
  let hasConnected = false;

  function refreshIfDue() {
    const card = byId("results");
    const isPointedAt = matchMedia("(hover: hover)").matches && card.matches(":hover");
    if (!isStale || document.hidden || isPointedAt || card.querySelector(":focus-visible")) return;
    isStale = false;
    refresh();
  }

  function markStale() {
    isStale = true;
    refreshIfDue();
  }

  socket.on("results.changed", ({ within }) => setTimeout(markStale, Math.random() * within));
  socket.on("hello", () => {
    if (hasConnected) setTimeout(markStale, Math.random() * AFTER_RECONNECTING_MS);
    hasConnected = true;
  });
  for (const type of ["visibilitychange", "pointerover", "focusin"]) {
    document.addEventListener(type, () => isStale && refreshIfDue());
  }
}
