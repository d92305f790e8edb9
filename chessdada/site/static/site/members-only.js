// Leads a page to the sign-in when a closed site no longer lets its socket in.

import { socket } from "../live/connection.js";

/** Reloads the page once its viewer is shut out. A player may stay to see their game's result. */
export function leaveWhenShutOut() {
  socket.on("down", async ({ membersOnly }) => {
    if ("playing" in document.body.dataset) return;
    if (membersOnly) location.reload();
    else if ("membersOnly" in document.body.dataset) {
      // A browser does not say why a handshake was refused, so ask whether the sign-in has ended.
      const response = await fetch("/api/v1/me").catch(() => null);
      if (response?.status === 401) location.reload();
    }
  });
}
