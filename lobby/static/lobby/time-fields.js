// Builds the fields in which an invitation's time control is chosen: a preset, or any other.

import { select } from "../web/dialog.js";
import { el, pageData } from "../web/dom.js";
import { browserStorage } from "../web/storage.js";
import { timeControl } from "./terms.js";

const OTHER = "other";
const presets = new Map(pageData("presets").map((preset) => [timeControl(preset), preset]));

function numberField(label, name, value, limits) {
  const input = el("input", { name, value, type: "number", required: true, max: 180, ...limits });
  return el("label", { class: "field" }, label, input);
}

/** Returns the fields, with the last choice in them. */
export function timeFields() {
  const { minutes = 10, increment = 5 } = browserStorage.get("other time") ?? {};
  const other = el(
    "div",
    { class: "choices" },
    numberField("Minutes each", "minutes", minutes, { min: 0.25, step: 0.25 }),
    numberField("Seconds a move", "increment", increment, { min: 0 }),
  );
  const times = [...[...presets.keys()].map((time) => [time, time]), [OTHER, "Another time"]];
  const last = browserStorage.get("time") ?? "10+0";
  const menu = select("Minutes each + seconds a move", "time", times, last);
  menu.onchange = () => {
    other.hidden = menu.querySelector("select").value !== OTHER;
    for (const input of other.querySelectorAll("input")) input.disabled = other.hidden;
  };
  menu.onchange();
  return [menu, other];
}

/** Returns the `initial` and `increment` that the fields' values mean, and remembers the choice. */
export function chosenTime({ time, minutes, increment }) {
  browserStorage.set("time", time);
  if (time !== OTHER) return presets.get(time);
  browserStorage.set("other time", { minutes, increment });
  return { initial: Math.round(minutes * 60), increment: Number(increment) };
}
