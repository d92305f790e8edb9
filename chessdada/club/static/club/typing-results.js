// Runs the form for typing results: adds rows as they fill, and saves and restores its draft.

import { byId } from "../web/dom.js";
import { loadDraft, saveDraft } from "./draft.js";

const form = byId("typed");
const rows = byId("rows");
const today = form.elements.date.max;

function addRow() {
  const markup = byId("row").content.firstElementChild.cloneNode(true);
  for (const element of markup.querySelectorAll("[name], [aria-label]")) {
    for (const attribute of element.attributes) {
      attribute.value = attribute.value.replace("NUMBER", rows.children.length + 1);
    }
  }
  rows.append(markup);
}

function isBegun(row) {
  return [...row.querySelectorAll("input")].some((field) =>
    field.type === "radio" ? field.checked : field.value,
  );
}

function keep() {
  if (isBegun(rows.lastElementChild)) addRow();
  form.elements.draft.value ||= Math.random().toString(36).slice(2);
  const fields = Object.fromEntries(new FormData(form));
  fields.csrfmiddlewaretoken = undefined;
  saveDraft({ count: rows.children.length, fields, typedOn: today });
}

/** Brings back what was typed. Once that is recorded, its event stays, and its date for a day. */
function restore() {
  const { count, fields, typedOn } = loadDraft();
  const staying = typedOn === today ? ["event", "date"] : ["event"];
  const isRecorded = fields.draft === form.dataset.recordedDraft;
  form.reset();
  form.elements.draft.value = "";
  while (!isRecorded && rows.children.length < count) addRow();
  for (const [name, value] of Object.entries(fields)) {
    if (!isRecorded || staying.includes(name)) form.elements[name].value = value;
  }
}

form.addEventListener("input", keep);
rows.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  for (const field of target.closest("li").querySelectorAll("input")) {
    if (field.type === "radio") field.checked = false;
    else field.value = "";
  }
  keep();
});
// On a phone's keyboard, Enter is the way to the next field. It must not send half a list.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !["text", "date"].includes(event.target.type)) return;
  event.preventDefault();
  const fields = [...form.querySelectorAll("input")];
  fields[fields.indexOf(event.target) + 1].focus();
});
addEventListener("pageshow", restore);
