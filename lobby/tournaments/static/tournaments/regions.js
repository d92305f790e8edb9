// Replaces the parts of a page that have `data-live` with those of a newer copy, and keeps whatever
// the person has typed, ticked, opened or focused in them.

const lastMarkup = new Map(
  [...document.querySelectorAll("[data-live]")].map((region) => [region.id, region.innerHTML]),
);

function keyOf(control) {
  if (control.matches("button")) return control.ariaLabel ?? control.formAction;
  return `${control.name} ${control.type === "checkbox" ? control.value : ""}`;
}

function controlsIn(region) {
  const controls = [...region.querySelectorAll("[name], [formaction]")];
  return new Map(controls.map((each) => [keyOf(each), each]));
}

function replace(region, fresh, keepsInput) {
  const [before, focused] = [controlsIn(region), document.activeElement];
  const opened = [...region.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
  const scrolled = region.querySelector(".scrolls")?.scrollLeft;
  region.replaceChildren(...fresh.childNodes);
  for (const [id, open] of opened) region.querySelector(`#${id}`)?.toggleAttribute("open", open);
  region.querySelector(".scrolls")?.scrollTo({ left: scrolled });
  for (const [key, control] of controlsIn(region)) {
    const old = before.get(key);
    if (old === focused) control.focus({ preventScroll: true });
    if (!old || !keepsInput || control.matches("button")) continue;
    if (control.type === "checkbox") control.checked = old.checked;
    else if (old.value !== old.defaultValue) control.value = old.value;
  }
}

/** Returns false if a region had to be left as it is, because one of its menus may be open. */
export function updateRegions(copy, { keepsInput }) {
  let isComplete = true;
  for (const fresh of copy.querySelectorAll("[data-live]")) {
    const [region, markup] = [document.getElementById(fresh.id), fresh.innerHTML];
    if (!region || markup === lastMarkup.get(fresh.id)) continue;
    if (keepsInput && region.querySelector("select:focus")) {
      isComplete = false;
      continue;
    }
    lastMarkup.set(fresh.id, markup);
    replace(region, fresh, keepsInput);
  }
  document.dispatchEvent(new Event("regions-updated"));
  return isComplete;
}
