// Keeps the count on the masthead's bell, and shows a notification that cannot wait or that a
// hidden tab gives to its device.

import { socket } from "../live/connection.js";
import { byId, setText } from "../web/dom.js";
import { lastingToast } from "../web/toast.js";
import { closeSeen, renewSubscription, showOnDevice } from "./device.js";

export function followNotifications() {
  socket.on("warning", ({ message }) => lastingToast(message));
  socket.on("hello", showCount);
  socket.on("notifications.changed", showCount);
  socket.on("notification.show", showOnDevice);
  document.addEventListener("visibilitychange", closeSeen);
  renewSubscription().then(closeSeen);
}

function showCount({ unread }) {
  const count = byId("bell")?.querySelector("strong");
  if (!count) return;
  setText(count, String(unread));
  count.hidden = unread === 0;
}
