// Fetches the page's list of daily games and offers again whenever they may have changed.

import "../games/small-board.js";
import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";
import { refresher } from "../web/refresher.js";

const refresh = refresher("daily", byId("daily").dataset.refreshedFrom);
let hasConnected = false;

if (!byId("daily").hidden) {
  socket.on("daily.changed", refresh);
  socket.on("hello", () => {
    if (hasConnected) refresh();
    hasConnected = true;
  });
  // The time that is left has gone down while the tab was hidden.
  document.addEventListener("visibilitychange", () => !document.hidden && refresh());
}
