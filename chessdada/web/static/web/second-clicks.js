// Makes a second click do nothing, on every button, link and form of the page that loads it.
// A control that is meant to be pressed again and again has the attribute `data-repeats`.

const CONTROLS = "button, a[href], summary, input[type=submit], input[type=button]";
// iOS does not count taps, so a tap is also a second one if it is this close to the one before.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
// A form whose answer is a download, or whose sending was stopped, stays on the screen.
const SEND_AGAIN_MS = 30_000;

/** The last click by a pointer. A page may have been opened by the first half of a double click. */
let previous = { onControl: true, at: -DOUBLE_TAP_MS, x: 0, y: 0 };
let touching = false;
/** The form that is being sent, with its button and the timer that allows it again. */
let sending = null;

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function isSecondClick({ detail, timeStamp, clientX, clientY }) {
  const isNear = Math.hypot(clientX - previous.x, clientY - previous.y) < DOUBLE_TAP_PIXELS;
  return detail > 1 || (touching && isNear && timeStamp - previous.at < DOUBLE_TAP_MS);
}

/** Drops a double click's second half, even if the first has put another control in its way. */
function dropSecondClick(event) {
  if (event.detail === 0) return; // It comes from the keyboard or a script.
  const control = event.target.closest(CONTROLS);
  const isRepeat = previous.onControl && isSecondClick(event);
  if (control && isRepeat && !("repeats" in control.dataset)) drop(event);
  previous = {
    onControl: control !== null,
    at: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
  };
}

/** Keeps a double click's second half from selecting text that has taken its control's place. */
function dropSelection(event) {
  if (event.detail > 1 && previous.onControl) event.preventDefault();
}

/** Drops the repeats of an Enter key that is held down. */
function dropHeldEnter(event) {
  if (event.key !== "Enter" || !event.repeat) return;
  if (!event.target.matches("textarea, [data-repeats]")) drop(event);
}

/** Lets a form be posted once while its answer is awaited. Scripts' own forms are left to them. */
function dropSecondPost(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (sending?.form === form && sending.submitter === submitter) return drop(event);
  allowPost();
  sending = { form, submitter, timer: setTimeout(allowPost, SEND_AGAIN_MS) };
  submitter?.setAttribute("aria-busy", "true");
}

function allowPost() {
  clearTimeout(sending?.timer);
  sending?.submitter?.removeAttribute("aria-busy");
  sending = null;
}

addEventListener(
  "pointerdown",
  ({ pointerType }) => {
    touching = pointerType === "touch";
  },
  true,
);
addEventListener("mousedown", dropSelection, true);
addEventListener("click", dropSecondClick, true);
addEventListener("keydown", dropHeldEnter, true);
addEventListener("submit", dropSecondPost);
addEventListener("input", allowPost, true);
addEventListener("pageshow", ({ persisted }) => persisted && allowPost());
