// Keeps the screen on, because a phone that locks itself drops its connection.

/**
 * Holds a wake lock while `isNeeded()` is true, and returns a function to call when that may have
 * changed. It does nothing where there are no wake locks, as on plain HTTP.
 */
export function keepScreenOn(isNeeded) {
  let lock = null;
  let isAsking = false;

  async function update() {
    if (!isNeeded()) return lock?.release();
    if (isAsking || document.hidden || lock?.released === false) return;
    isAsking = true;
    // A browser may refuse, for example to save a low battery.
    if (navigator.wakeLock) lock = await navigator.wakeLock.request("screen").catch(() => null);
    isAsking = false;
    if (!isNeeded()) lock?.release();
  }

  // Hiding the page releases the lock, and a browser that refused may allow it after a touch.
  for (const type of ["visibilitychange", "pointerup"]) document.addEventListener(type, update);
  return update;
}
