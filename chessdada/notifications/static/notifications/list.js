// Fetches the list of notifications again whenever it changes.

import { socket } from "../live/connection.js";
import { byId, el } from "../web/dom.js";
import { refresher } from "../web/refresher.js";
import { pgettext } from "../web/words.js";

const fetchList = refresher("told", location.href);
const rows = () => [...byId("told").querySelectorAll("li")];
const isMarked = (row) => row.querySelector(".tag") !== null;
const readEarlier = new Set(rows().flatMap((row) => (isMarked(row) ? [] : row.dataset.id)));
const isFirstPage = !new URLSearchParams(location.search).has("cursor");

// Fetching the list marks it as read. So a hidden tab waits, and the marks of what is new are put back.
async function refresh() {
  if (document.hidden) return;
  await fetchList();
  for (const row of rows()) {
    if (isMarked(row) || readEarlier.has(row.dataset.id)) continue;
    row.append(" ", el("span", { class: "tag good" }, pgettext("notification", "new")));
  }
}

if (isFirstPage) {
  socket.on("hello", refresh);
  socket.on("notifications.changed", refresh);
  document.addEventListener("visibilitychange", refresh);
}
