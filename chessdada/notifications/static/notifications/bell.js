// Keeps the count on the masthead's bell, and shows a notification that cannot wait.

import { socket } from "../live/connection.js";
import { byId, setText } from "../web/dom.js";
import { lastingToast } from "../web/toast.js";

export function followNotifications() {
  socket.on("warning", ({ message }) => lastingToast(message));
  socket.on("hello", showCount);
  socket.on("notifications.changed", showCount);
}

function showCount({ unread }) {
  const count = byId("bell")?.querySelector("strong");
  if (!count) return;
  setText(count, String(unread));
  count.hidden = unread === 0;
}
