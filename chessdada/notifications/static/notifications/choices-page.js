// Runs the page of notification settings, which turns this device's notifications on and off.

import { byId, setText } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { gettext, pgettext } from "../web/words.js";
import { deviceState, onDeviceChange, turnOff, turnOn } from "./device.js";

const WORDS = {
  on: gettext("Notifications are on for this device, even when the site is closed."),
  tab: gettext(
    "Notifications are on, but this browser can show them only while the site is open in a tab.",
  ),
  off: gettext("Notifications are off for this device."),
  blocked: gettext(
    "This browser blocks the site’s notifications. You can allow them in its settings.",
  ),
  install: gettext(
    "On an iPhone or iPad, first press Share and then Add to Home Screen, and open the site from there.",
  ),
  unsupported: gettext(
    "This browser cannot show the site’s notifications. While the site is open, you will hear a sound and see a message in the tab’s title instead.",
  ),
};

const button = byId("device-switch");
const isOn = () => ["on", "tab"].includes(deviceState());

function draw() {
  setText(byId("device-state"), WORDS[deviceState()]);
  button.hidden = !isOn() && deviceState() !== "off";
  button.classList.toggle("primary", !isOn());
  setText(
    button,
    isOn() ? pgettext("notifications", "Turn them off") : pgettext("notifications", "Turn them on"),
  );
}

button.onclick = async () => {
  button.disabled = true;
  await (isOn() ? turnOff() : turnOn()).catch(toastRefusal);
  button.disabled = false;
  draw();
};
// On plain HTTP no device can be told, so these choices would do nothing.
for (const part of document.querySelectorAll("[data-push]")) part.hidden = !isSecureContext;
document.querySelector("[name=time_zone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("[type=time]")) {
  field.addEventListener("input", () => {
    field.form.elements.has_quiet_hours.checked = true;
  });
}
document.addEventListener("visibilitychange", draw);
onDeviceChange(draw);
draw();
