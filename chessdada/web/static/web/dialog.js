// Asks the player a question in a modal dialog.

import { el } from "./dom.js";
import { gettext } from "./words.js";

/**
 * Shows a dialog, and resolves with its form's fields and the `choice` that was clicked, or with
 * null if it was dismissed. `choices` maps each value to a button's label and CSS class. Enter
 * picks the first.
 */
export function ask(title, body, choices) {
  const buttons = Object.entries(choices).map(([value, [label, className]]) =>
    el("button", { value, class: className }, label),
  );
  const cancel = el("button", { type: "button", click: () => dialog.close() }, gettext("Cancel"));
  const form = el(
    "form",
    { method: "dialog", class: "stack" },
    el("h2", { id: "question" }, title),
    body,
    el("div", { class: "row" }, buttons, cancel),
  );
  const dialog = el("dialog", { class: "card", "aria-labelledby": "question" }, form);
  document.body.append(dialog);
  dialog.showModal();
  if (!form.querySelector("input, select, textarea")) cancel.focus();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const choice = dialog.returnValue;
      resolve(choice ? { ...Object.fromEntries(new FormData(form)), choice } : null);
      dialog.remove();
    };
  });
}

/** Builds a labelled drop-down list. `options` are pairs of a value and a label. */
export function select(label, name, options, chosen) {
  const choices = options.map(([value, text]) =>
    el("option", { value, selected: value === chosen }, text),
  );
  return el("label", { class: "field" }, label, el("select", { name }, choices));
}
