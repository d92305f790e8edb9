// Shows a page's offer to turn notifications on, for as long as they are off and could be on.

import { byId } from "../web/dom.js";
import { toast, toastRefusal } from "../web/toast.js";
import { gettext } from "../web/words.js";
import { deviceState, onDeviceChange, turnOn } from "./device.js";

const offer = byId("notifications-offer");

function draw() {
  offer.hidden = deviceState() !== "off";
}

offer.querySelector("button").onclick = () =>
  turnOn()
    .then(() => ["on", "tab"].includes(deviceState()) && toast(gettext("Notifications are on.")))
    .catch(toastRefusal);
onDeviceChange(draw);
draw();
