// Has the browser warn whoever leaves a page, and finds out whether it really did.

const QUICKEST_ANSWER_MS = 250;
const SLOWEST_DEPARTURE_MS = 3000;

/**
 * Asks the browser to warn before the page is left while `isDue()` is true. Returns a function for
 * `pagehide`, which says whether the person was shown the warning and chose to leave.
 *
 * No browser reports that. iOS never warns, the others warn only on a page that has been touched,
 * and any of them may decide not to. But a page stands still while the warning is up, so a pause
 * that ends just before the page goes is the sign of one. In any doubt, the answer is no.
 */
export function warnBeforeLeaving(isDue) {
  let warning = null;
  addEventListener("beforeunload", (event) => {
    warning = null;
    if (!isDue()) return;
    event.preventDefault();
    event.returnValue = true; // Chrome before 119 needs this.
    if (navigator.userActivation?.hasBeenActive === false) return;
    const asked = { from: performance.now(), until: null };
    warning = asked;
    setTimeout(() => {
      asked.until = performance.now();
    });
  });
  return () => {
    if (!warning) return false;
    const now = performance.now();
    const until = warning.until ?? now;
    return until - warning.from >= QUICKEST_ANSWER_MS && now - until <= SLOWEST_DEPARTURE_MS;
  };
}
