// Shows a refusal beside the field that it names.

import { el } from "../../web/dom.js";
import { gettext } from "../../web/words.js";

export function clearFieldError({ element }) {
  element.querySelector(".fault")?.remove();
  for (const control of element.querySelectorAll("[aria-describedby]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/**
 * Shows a refusal beside its field. Returns "blank" if the field is yet to be filled in, "wrong" if
 * its value is bad, or null if this form has no such field.
 */
export function showFieldError(form, { message, field, item, wrong }) {
  clearFieldError(form);
  const inRow = item !== undefined;
  const place = inRow
    ? form.rows.filled[item]
    : form.element.querySelector(`[data-field="${CSS.escape(field)}"]`);
  if (!place) return null;
  const radio = inRow && field === "score";
  const control = place.querySelector(radio ? "[type=radio]" : "input, textarea");
  // An empty field gets a plain reminder, and only a wrong value is marked in red.
  const blank = !wrong && (radio || !control.value.trim());
  const id = `fault-${place.closest("[data-calculator]").dataset.calculator}`;
  const text = radio ? gettext("Choose the result: 1, ½ or 0.") : message;
  place.append(el("p", { id, class: blank ? "fault" : "fault wrong" }, text));
  control.setAttribute("aria-describedby", id);
  if (!blank) control.setAttribute("aria-invalid", "true");
  return blank ? "blank" : "wrong";
}
