// Shows the panel of preferences. Each change takes effect at once, on the page behind it.

import { el } from "../web/dom.js";
import { prefer, preferences, preview } from "./preferences.js";

const CHOICES = {
  theme: ["Theme", ["system", "light", "dark"]],
  board: ["Board", ["wood", "green", "blue", "slate", "plum"]],
  pieces: ["Pieces", ["classic", "celtic", "fantasy", "spatial"]],
};
const SWITCHES = {
  sound: "Sound",
  legal_moves: "Show legal moves",
  premoves: "Premoves",
  always_queen: "Always promote to a queen",
  confirm_moves: "Confirm my moves in a game",
  hides_ratings: "Hide ratings while I play",
};

function choice([name, [legend, values]]) {
  const options = values.map((value) => {
    const checked = preferences[name] === value;
    return el(
      "label",
      {},
      el("input", { type: "radio", name, value, checked, change: () => prefer({ [name]: value }) }),
      name !== "theme" && el("span", { class: "sample", [`data-${name}`]: value }),
      value[0].toUpperCase() + value.slice(1),
    );
  });
  return el("fieldset", {}, el("legend", {}, legend), el("div", { class: "options" }, options));
}

function checkbox([name, label]) {
  const change = ({ target }) => prefer({ [name]: target.checked });
  const box = el("input", { type: "checkbox", name, checked: preferences[name], change });
  return el("label", { class: "check" }, box, label);
}

function sizeSlider() {
  const slider = el("input", {
    ...{ type: "range", name: "board_size", min: 50, max: 100, value: preferences.board_size },
    input: () => preview({ board_size: slider.valueAsNumber }),
    change: () => prefer({ board_size: slider.valueAsNumber }),
  });
  return el("label", { class: "size" }, "Board size", slider);
}

export function openPanel() {
  if (document.querySelector("dialog.preferences")) return;
  const done = el("button", { class: "small primary", click: () => dialog.close() }, "Done");
  const dialog = el(
    "dialog",
    {
      class: "card preferences",
      "aria-label": "Preferences",
      close: () => dialog.remove(),
      click: ({ target }) => target === dialog && dialog.close(), // It was on the backdrop.
    },
    el(
      "div",
      { class: "stack" },
      el("header", { class: "heading" }, el("h2", {}, "Preferences"), done),
      Object.entries(CHOICES).map(choice),
      sizeSlider(),
      Object.entries(SWITCHES).map(checkbox),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
