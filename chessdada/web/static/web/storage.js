// Stores JSON values in the browser. If storage is switched off, writes are ignored and reads give
// null.

function jsonStorage(storage) {
  return {
    get(key) {
      try {
        return JSON.parse(storage().getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        storage().setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

/** Keeps values across tabs and visits. */
export const browserStorage = jsonStorage(() => localStorage);
/** Keeps values for this tab only, across page loads. */
export const tabStorage = jsonStorage(() => sessionStorage);
