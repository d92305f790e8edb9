// Subscribes this browser with its push service, and tells the server of the subscription.

import { callApi } from "../web/api.js";

const SUBSCRIPTIONS = "/push/subscriptions";

async function pushManager() {
  await navigator.serviceWorker.register("/service-worker.js");
  return (await navigator.serviceWorker.ready).pushManager;
}

/**
 * Returns `hasPush`, and `sent` to be given to the next call. If nothing has changed since then, it
 * makes no request. Without push, the service worker can still show what a hidden tab gives it.
 */
export async function subscribe(signIn, sent) {
  const manager = await pushManager();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const summary = (subscription) => [signIn, timeZone, subscription?.endpoint].join(" ");
  const existing = await manager?.getSubscription();
  if (existing && summary(existing) === sent) return { hasPush: true, sent };
  try {
    const { key } = await callApi("GET", "/push/key");
    if (!key || !manager) return { hasPush: false, sent: null };
    // A new subscription also cuts off whoever used this browser before.
    await existing?.unsubscribe();
    const fresh = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    await callApi("POST", SUBSCRIPTIONS, { ...fresh.toJSON(), time_zone: timeZone });
    return { hasPush: true, sent: summary(fresh) };
  } catch {
    return { hasPush: false, sent: null }; // The next page tries again.
  }
}

export async function unsubscribe() {
  const existing = await (await pushManager())?.getSubscription();
  if (!existing) return;
  await callApi("DELETE", SUBSCRIPTIONS, { endpoint: existing.endpoint });
  await existing.unsubscribe();
}
