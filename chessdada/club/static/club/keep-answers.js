// Puts the answers to "Whom do you mean?" into the typed results, so that nobody is asked twice.

import { loadDraft, saveDraft } from "./draft.js";

const form = document.querySelector("form[data-organiser]");

form.addEventListener("submit", () => {
  const posted = new FormData(form);
  const answerTo = (number) => posted.get(`other-${number}`).trim() || posted.get(`pick-${number}`);
  const answers = new Map(posted.getAll("unknown").map((name, number) => [name, answerTo(number)]));
  const draft = loadDraft();
  for (const [field, typed] of Object.entries(draft.fields)) {
    const answer = answers.get(typed.trim().replace(/\s+/g, " "));
    if (answer && /^(white|black)-/.test(field)) draft.fields[field] = answer;
  }
  saveDraft(draft);
});
