// Keeps the results that an organiser has typed, in this tab, until they have been recorded.

import { tabStorage } from "../web/storage.js";

const key = `typed results ${document.querySelector("[data-organiser]").dataset.organiser}`;

/** Returns the form's `fields` by name, its `count` of rows, and the day it was `typedOn`. */
export function loadDraft() {
  return tabStorage.get(key) ?? { count: 0, fields: {} };
}

export function saveDraft(draft) {
  tabStorage.set(key, draft);
}
