// Offers members' names in every field that uses the list below, and writes out a name when what
// was typed fits only one member.

import { byId, el, fill } from "../web/dom.js";

const list = byId("member-names");
const asked = new Map(); // A field that is left needs the answer that its last key asked for.

function namesFor(typed) {
  if (!asked.has(typed)) asked.set(typed, ask(typed));
  return asked.get(typed);
}

/** Without an answer there are no names. The server then asks who was meant, if it has to. */
async function ask(typed) {
  try {
    const response = await fetch(`${list.dataset.source}?${new URLSearchParams({ typed })}`);
    return (await response.json()).names;
  } catch {
    asked.delete(typed);
    return [];
  }
}

/** Calls `use` with the names that fit a field, unless its text has changed meanwhile. */
function onNames(type, use) {
  document.addEventListener(type, async ({ target: field }) => {
    if (field.list !== list) return;
    const typed = field.value;
    const names = await namesFor(typed);
    if (field.value === typed) use(field, names);
  });
}

function offer(field, names) {
  const options = names.map((value) => el("option", { value }));
  if (field === document.activeElement) fill(list, options);
}

function writeOut(field, names) {
  if (names.length !== 1 || !/[\p{L}\p{N}]/u.test(field.value)) return;
  field.value = names[0];
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

onNames("focusin", offer);
onNames("input", offer);
onNames("change", writeOut);
