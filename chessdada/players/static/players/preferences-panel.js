// Shows the panel of preferences. Each change takes effect at once, on the page behind it.

import { el } from "../web/dom.js";
import { gettext, pgettext } from "../web/words.js";
import { prefer, preferences, preview } from "./preferences.js";

const CHOICES = {
  theme: [
    pgettext("colours of the page", "Theme"),
    {
      system: pgettext("theme", "System"),
      light: pgettext("theme", "Light"),
      dark: pgettext("theme", "Dark"),
    },
  ],
  board: [
    gettext("Board"),
    {
      wood: gettext("Wood"),
      green: gettext("Green"),
      blue: gettext("Blue"),
      slate: gettext("Slate"),
      plum: gettext("Plum"),
    },
  ],
  pieces: [
    gettext("Pieces"),
    {
      classic: pgettext("pieces", "Classic"),
      celtic: pgettext("pieces", "Celtic"),
      fantasy: pgettext("pieces", "Fantasy"),
      spatial: pgettext("pieces", "Spatial"),
    },
  ],
};
const SWITCHES = {
  sound: gettext("Sound"),
  legal_moves: gettext("Show legal moves"),
  figurines: gettext("Show moves with piece symbols (♘f3)"),
  premoves: gettext("Allow premoves"),
  always_queen: gettext("Always promote to a queen"),
  confirm_moves: gettext("Confirm my moves in a game"),
  hides_ratings: gettext("Hide ratings while I play"),
};

function choice([name, [legend, labels]]) {
  const options = Object.entries(labels).map(([value, label]) => {
    const checked = preferences[name] === value;
    return el(
      "label",
      {},
      el("input", { type: "radio", name, value, checked, change: () => prefer({ [name]: value }) }),
      name !== "theme" && el("span", { class: "sample", [`data-${name}`]: value }),
      label,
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
  return el("label", { class: "size" }, gettext("Board size"), slider);
}

function languageLink() {
  const next = location.pathname + location.search + location.hash;
  return el(
    "a",
    { href: `/language?${new URLSearchParams({ next })}` },
    gettext("Change the language"),
  );
}

export function openPanel() {
  if (document.querySelector("dialog.preferences")) return;
  const done = el(
    "button",
    { class: "small primary", click: () => dialog.close() },
    gettext("Done"),
  );
  const dialog = el(
    "dialog",
    {
      class: "card preferences",
      "aria-label": gettext("Preferences"),
      close: () => dialog.remove(),
      click: ({ target }) => target === dialog && dialog.close(), // It was on the backdrop.
    },
    el(
      "div",
      { class: "stack" },
      el("header", { class: "heading" }, el("h2", {}, gettext("Preferences")), done),
      Object.entries(CHOICES).map(choice),
      sizeSlider(),
      Object.entries(SWITCHES).map(checkbox),
      languageLink(),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
