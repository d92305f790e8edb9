// Builds the fields in which an invitation's time control is chosen: a preset, or any other.

import { select } from "../web/dialog.js";
import { el, pageData } from "../web/dom.js";
import { browserStorage } from "../web/storage.js";
import { gettext } from "../web/words.js";
import { timeControl } from "./terms.js";

const OTHER = "other";
// A field of the type "number" would drop a decimal comma, unless the browser's own language has one.
const DECIMAL_FIELD = { inputmode: "decimal", pattern: "\\d+([.,]\\d+)?", autocomplete: "off" };
const presets = new Map(pageData("presets").map((preset) => [timeControl(preset), preset]));

function numberField(label, name, value, attributes) {
  const input = el("input", { name, value, required: true, ...attributes });
  return el("label", { class: "field" }, label, input);
}

/** Returns the fields, with the last choice in them. */
export function timeFields() {
  const { minutes = 10, increment = 5 } = browserStorage.get("other time") ?? {};
  const other = el(
    "div",
    { class: "choices" },
    numberField(gettext("Minutes per player"), "minutes", minutes, DECIMAL_FIELD),
    numberField(gettext("Extra seconds per move"), "increment", increment, {
      type: "number",
      min: 0,
      max: 180,
    }),
  );
  const times = [
    ...[...presets.keys()].map((time) => [time, time]),
    [OTHER, gettext("Another time control")],
  ];
  const last = browserStorage.get("time") ?? "10+0";
  const menu = select(gettext("Minutes per player + extra seconds per move"), "time", times, last);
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
  return { initial: Math.round(minutes.replace(",", ".") * 60), increment: Number(increment) };
}
