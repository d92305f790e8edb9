// Runs the page of notification settings, which turns this device's notifications on and off.

import { byId, setText } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { deviceState, onDeviceChange, turnOff, turnOn } from "./device.js";

const WORDS = {
  on: "Notifications are on for this device, also while the site is closed.",
  tab: "Notifications are on, but this browser can show them only while the site is open in a tab.",
  off: "Notifications are off for this device.",
  blocked: "This browser blocks the site’s notifications. You can allow them in its settings.",
  install:
    "On an iPhone or iPad, first press Share and then Add to Home Screen, and open the site from there.",
  unsupported:
    "This browser cannot show the site’s notifications. While the site is open, its tab’s title and a sound tell you instead.",
};

const button = byId("device-switch");
const isOn = () => ["on", "tab"].includes(deviceState());

function draw() {
  setText(byId("device-state"), WORDS[deviceState()]);
  button.hidden = !isOn() && deviceState() !== "off";
  button.classList.toggle("primary", !isOn());
  setText(button, isOn() ? "Turn them off" : "Turn them on");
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
