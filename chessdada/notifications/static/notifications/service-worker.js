// Shows the site's notifications on the device, and opens their pages. It handles no request and
// caches nothing, so it can never serve a page or a script from before an upgrade.

let turn = Promise.resolve();

/** Runs work after any earlier work. Chromium loses a notification that is listed as it appears. */
function inTurn(work) {
  turn = turn.then(work, work);
  return turn;
}

/**
 * Shows a message from a push, or from a hidden tab. Both may bring the same one, which then has
 * the same tag and alerts only once. It replaces any older message with the same topic.
 */
async function show({ id, topic, title, text, url, icon, any_page: anyPage }) {
  const tag = String(id);
  for (const older of await self.registration.getNotifications()) {
    if (older.data?.topic === topic && older.tag !== tag) older.close();
  }
  const data = { topic, url, anyPage };
  await self.registration.showNotification(title, { body: text, tag, icon, data });
}

/** Brings up a tab that shows the page, or opens one. No other tab is made to leave its page. */
async function open({ url, anyPage }) {
  const wanted = new URL(url, self.location.origin);
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = tabs.find((tab) => new URL(tab.url).pathname === wanted.pathname);
  const tab = showing ?? (anyPage && tabs[0]);
  await (tab ? tab.focus() : self.clients.openWindow(wanted));
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(inTurn(() => show(event.data.json()))));
self.addEventListener("message", (event) => event.waitUntil(inTurn(() => show(event.data))));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
