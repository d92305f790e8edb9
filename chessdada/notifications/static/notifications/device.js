// Knows whether this device shows the player's notifications, and shows one for a hidden tab.
// Permission belongs to the browser, but each player who uses it must also say yes themselves.

import { PlayerStore } from "../web/storage.js";

const { account, signIn } = document.body.dataset;
const canNotify = isSecureContext && "serviceWorker" in navigator && "Notification" in window;
const changeListeners = [];

/** Holds `isOn`, `hasPush`, and `sent`, which stands for the subscription that the server has. */
const choice = new PlayerStore("notifications", account);

// Most pages have no use for this module, so it is loaded on demand.
const subscription = () => import("./subscription.js");

/**
 * Returns `on`, `tab` (on, but without push), `off`, `blocked`, `install` (an iPhone that offers
 * them only from its home screen) or `unsupported`.
 */
export function deviceState() {
  if (!canNotify) {
    return isSecureContext && navigator.standalone === false ? "install" : "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  const { isOn, hasPush } = choice.get();
  if (!isOn || Notification.permission !== "granted") return "off";
  return hasPush ? "on" : "tab";
}

const isOn = () => ["on", "tab"].includes(deviceState());

export function onDeviceChange(listener) {
  changeListeners.push(listener);
}

function change(fields) {
  choice.update(fields);
  for (const listener of changeListeners) listener();
}

/** Asks for permission, and subscribes. Browsers allow this only just after a click. */
export async function turnOn() {
  // eslint-disable-next-line compat/compat -- It is offered only where `canNotify` holds.
  change({ isOn: (await Notification.requestPermission()) === "granted", sent: null });
  await renewSubscription();
}

export async function turnOff() {
  await (await subscription()).unsubscribe();
  change({ isOn: false, hasPush: false });
}

/** Subscribes again if the browser has lost its subscription, or the sign-in is a new one. */
export async function renewSubscription() {
  if (isOn()) change(await (await subscription()).subscribe(signIn, choice.get().sent));
}

/** Shows a message in the form that a push has, if the player has turned notifications on. */
export async function showOnDevice(message) {
  if (isOn()) (await navigator.serviceWorker.ready).active.postMessage(message);
}

/** Takes away this page's notifications, since the player is now looking at it. */
export async function closeSeen() {
  if (!isOn() || document.hidden) return;
  for (const shown of await (await navigator.serviceWorker.ready).getNotifications()) {
    if (shown.data.anyPage || shown.data.url === location.pathname) shown.close();
  }
}
