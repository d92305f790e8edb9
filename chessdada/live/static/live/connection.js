// The tab's one socket, which every script shares, and the banner that shows when it is down.

import { byId } from "../web/dom.js";
import { gettext } from "../web/words.js";
import { Socket } from "./socket.js";

export const socket = new Socket();

/** Shows `text` in the banner, or hides the banner if `text` is empty. */
function showBanner(text) {
  document.body.toggleAttribute("data-connected", socket.connected);
  byId("connection").hidden = !text;
  byId("connection").textContent = text;
}

/** Shows a banner for as long as the connection is lost or the server cannot save. */
export function setUpConnectionBanner() {
  socket.on("hello", () => showBanner(""));
  socket.on("down", ({ tooManyTabs, membersOnly }) => {
    if (tooManyTabs) showBanner(gettext("Too many tabs are open. Close some, then reload."));
    else if (membersOnly) showBanner(gettext("This site is now open only to its members."));
    else showBanner(gettext("The connection was lost. Reconnecting…"));
  });
  socket.on("server.status", ({ available }) =>
    showBanner(
      available
        ? ""
        : gettext("The server cannot save right now. Games are paused, and no move is lost."),
    ),
  );
}
