// Gives a page's plain controls their jobs, by their attributes.
//
// `data-prints` on a button prints the page, and with the value `first` it warns whoever leaves
// without printing. `data-sends-on-change` on a form sends it when one of
// its menus changes, or a checkbox with `data-sends`.
// `data-ticks-all` on a checkbox ticks the other checkboxes in its form, except those with
// `data-ticked-alone`.
// `data-max-bytes` on a file field refuses a larger file before it is sent.

import { warnBeforeLeaving } from "./leaving.js";
import { gettext } from "./words.js";

for (const button of document.querySelectorAll("[data-prints]")) {
  button.addEventListener("click", () => print());
  if (button.dataset.prints === "first") {
    let isPrinted = false;
    warnBeforeLeaving(() => !isPrinted);
    addEventListener("beforeprint", () => {
      isPrinted = true;
    });
  }
}

for (const menu of document.querySelectorAll("[data-sends-on-change] select")) {
  menu.addEventListener("change", () => menu.form.submit());
  // After Back, a browser would show the choice that led away from this page.
  const shown = menu.value;
  menu.setAttribute("autocomplete", "off");
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) menu.value = shown;
  });
}

for (const box of document.querySelectorAll("[data-sends-on-change] [data-sends]")) {
  box.addEventListener("change", () => box.form.submit());
}

for (const all of document.querySelectorAll("[data-ticks-all]")) {
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("[type=checkbox]:not([data-ticked-alone])")) {
      box.checked = all.checked;
    }
  });
}

for (const field of document.querySelectorAll("[data-max-bytes]")) {
  field.addEventListener("change", () => {
    const most = Number(field.dataset.maxBytes);
    const advice = gettext("This file is too large. The limit is %(size)s MiB.", {
      size: most / 1024 / 1024,
    });
    field.setCustomValidity(field.files[0]?.size > most ? advice : "");
    field.reportValidity();
  });
}
