// Keeps a control that has just appeared, moved or changed its meaning from taking a click that was
// aimed at something else. The keyboard is not held up, since it acts on the focused control.

const CONTROLS = "button, a[href]";
const HOLD_MS = 700;
const MOVED_PIXELS = 8;

/** Maps each held control to the timer that releases it. */
const held = new Map();
let pressedWhileHeld = null;

function hold(control) {
  clearTimeout(held.get(control));
  control.setAttribute("aria-disabled", "true");
  const release = () => {
    control.removeAttribute("aria-disabled");
    held.delete(control);
  };
  held.set(control, setTimeout(release, HOLD_MS));
}

function notePress({ target }) {
  const control = target.closest(CONTROLS);
  pressedWhileHeld = held.has(control) ? control : null;
}

function dropHeldClick(event) {
  const control = event.target.closest(CONTROLS);
  if (event.detail === 0 || !control) return;
  if (!held.has(control) && control !== pressedWhileHeld) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Maps what each visible control means to that control, with its place from `origin`. */
function placesIn(region, origin) {
  const places = new Map();
  for (const control of region.querySelectorAll(CONTROLS)) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const about = control.closest("[data-about]")?.dataset.about;
    const place = { control, x: x - origin.x, y: y - origin.y, width, height };
    if (width > 0) places.set([about, control.id, control.textContent].join(" "), place);
  }
  return places;
}

const isSamePlace = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < MOVED_PIXELS;

function overlap(one, other) {
  const across = one.x < other.x + other.width && other.x < one.x + one.width;
  return across && one.y < other.y + other.height && other.y < one.y + one.height;
}

/**
 * Holds, for a moment, each button in `region` that appears, moves or gets a new label. Buttons with
 * the same label are told apart by the `data-about` of their rows. `floats` says that the region is
 * fixed to the window. With `onlyReplacing`, a button is held only where another has just been.
 */
export function holdSuddenControls(region, { floats = false, onlyReplacing = false } = {}) {
  const measure = () => placesIn(region, floats ? { x: 0, y: 0 } : region.getBoundingClientRect());
  let places = measure();
  let vacated = [];

  function compare() {
    const [before, now] = [places, performance.now()];
    places = measure();
    const stays = (meaning) =>
      before.has(meaning) &&
      places.has(meaning) &&
      isSamePlace(before.get(meaning), places.get(meaning));
    vacated = vacated.filter(({ at }) => now - at < HOLD_MS);
    for (const [meaning, place] of before) {
      if (!stays(meaning)) vacated.push({ ...place, meaning, at: now });
    }
    for (const [meaning, place] of places) {
      const replaces = (other) => other.meaning !== meaning && overlap(other, place);
      const former = before.get(meaning)?.control;
      const isSudden = stays(meaning)
        ? former !== place.control && held.has(former) // Its row was rebuilt during the hold.
        : !onlyReplacing || vacated.some(replaces);
      if (isSudden) hold(place.control);
    }
  }

  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(compare).observe(region, changes);
  addEventListener("resize", () => {
    places = measure();
  });
}

addEventListener("pointerdown", notePress, true);
addEventListener("click", dropHeldClick, true);
