// The tab's one socket, which every script shares, and the banner that shows when it is down.

import { byId } from "../web/dom.js";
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
    if (tooManyTabs) showBanner("Too many tabs are open. Close some, then reload.");
    else if (membersOnly) showBanner("This site is now open only to its members.");
    else showBanner("The connection is lost. Reconnecting…");
  });
  socket.on("server.status", ({ available }) =>
    showBanner(
      available ? "" : "The server cannot save just now. Games wait, and no move is lost.",
    ),
  );
}
