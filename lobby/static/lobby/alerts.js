// Runs the lobby's card on which a member asks to be told when someone wants a game.

import { deviceState, onDeviceChange, turnOn } from "../notifications/device.js";
import { callApi } from "../web/api.js";
import { byId, setText } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { gettext } from "../web/words.js";

const IN_A_TAB = gettext("You will be notified while this site is open in a tab.");
const WORDS = {
  on: gettext("This device will notify you, at most once an hour."),
  off: gettext(
    "Notifications are off for this device, so you will be notified only while this site is open.",
  ),
};

const card = byId("alerts");
const boxes = [...card.querySelectorAll("input")];
const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
let saved = ticked();
let saving = Promise.resolve(); // The requests go one at a time, so that the last tick wins.

function draw() {
  setText(byId("alerts-state"), saved.length ? (WORDS[deviceState()] ?? IN_A_TAB) : "");
}

async function save() {
  try {
    saved = (await callApi("PUT", "/alerts", { speeds: ticked() })).speeds;
  } catch (refusal) {
    toastRefusal(refusal);
    for (const box of boxes) box.checked = saved.includes(box.value);
  }
  draw();
}

card.addEventListener("change", ({ target }) => {
  saving = saving.then(save);
  if (target.checked && deviceState() === "off") turnOn().catch(toastRefusal);
});
onDeviceChange(draw);
draw();
