// Fetches the page's list of daily games and offers again whenever they may have changed.

import "../games/small-board.js";
import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";

let latest = 0;
let hasConnected = false;

async function refresh() {
  const number = ++latest;
  const response = await fetch(byId("daily").dataset.refreshedFrom).catch(() => null);
  if (!response?.ok || response.redirected) return;
  const copy = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = copy.getElementById("daily");
  if (fresh && number === latest) byId("daily").replaceWith(fresh);
}

if (!byId("daily").hidden) {
  socket.on("daily.changed", refresh);
  socket.on("hello", () => {
    if (hasConnected) refresh();
    hasConnected = true;
  });
  // The time that is left has gone down while the tab was hidden.
  document.addEventListener("visibilitychange", () => !document.hidden && refresh());
}
