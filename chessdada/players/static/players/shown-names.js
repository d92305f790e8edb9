// Keeps the name that the server shows this viewer for each handle.
//
// Socket messages are shared between viewers, so they hold only handles. A page passes the names
// that it already has to `learnNames`, and any others are fetched together.

import { el } from "../web/dom.js";

const MAX_FETCHED = 100;
const seesFullNames = "seesFullNames" in document.body.dataset;
const names = new Map();
const wanted = new Set();

/** Takes pairs of a handle and its shown name, and corrects the page where it has another name. */
export function learnNames(pairs) {
  for (const [handle, name] of pairs) {
    const isNew = name !== (names.get(handle) ?? handle);
    names.set(handle, name);
    if (!isNew) continue;
    for (const each of document.querySelectorAll(`[data-name-of="${handle}"]`)) {
      each.textContent = name;
    }
  }
}

async function fetchWanted() {
  const handles = [...wanted].filter((handle) => !names.has(handle));
  wanted.clear();
  for (const handle of handles) names.set(handle, handle); // This prevents a second request.
  while (handles.length > 0) {
    const url = `/api/v1/names?of=${handles.splice(0, MAX_FETCHED).join(",")}`;
    const response = await fetch(url).catch(() => null);
    if (response?.ok) learnNames(Object.entries(await response.json()));
  }
}

/** Returns the name to show for a handle, or the handle while the name is being fetched. */
export function shownName(handle) {
  if (seesFullNames && !names.has(handle)) {
    if (wanted.size === 0) setTimeout(fetchWanted);
    wanted.add(handle);
  }
  return names.get(handle) ?? handle;
}

/** Resolves to the name to show for a handle, for text that cannot be corrected later. */
export async function fetchShownName(handle) {
  shownName(handle);
  await fetchWanted();
  return shownName(handle);
}

/** Builds an element with the name to show for a handle, which is updated when the name arrives. */
export function nameElement(handle, attributes = {}) {
  return el("span", { ...attributes, dir: "auto", "data-name-of": handle }, shownName(handle));
}
