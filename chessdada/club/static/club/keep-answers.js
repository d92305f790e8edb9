// Puts the answers to "Who is this?" into the typed results, so that nobody is asked twice.

import { loadDraft, saveDraft } from "./draft.js";

const form = document.querySelector("form[data-organiser]");

/** Says whether a question is about a typed field: about its name, or about that one side. */
function isAbout({ key, name }, field, typed) {
  const [side, number] = field.split("-");
  if (!["white", "black"].includes(side)) return false;
  const isItsName = typed.trim().replace(/\s+/g, " ") === name;
  return key === `${number}:${side}` || (key === `name:${name}` && isItsName);
}

form.addEventListener("submit", () => {
  const draft = loadDraft();
  for (const question of form.querySelectorAll("[data-name]")) {
    const other = question.querySelector("[list]")?.value.trim();
    const answer = other || question.querySelector(":checked")?.dataset.member;
    for (const [field, typed] of Object.entries(draft.fields)) {
      if (answer && isAbout(question.dataset, field, typed)) draft.fields[field] = answer;
    }
  }
  saveDraft(draft);
});
