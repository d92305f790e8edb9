// Keeps JSON values in the browser. `browserStorage` and `tabStorage` suit a setting. A player's
// work belongs in a `PlayerStore`.

/** Wraps a storage area. If it is off or full, `get` gives null and `set` returns false. */
function jsonStorage(storage) {
  return {
    keys() {
      try {
        return Object.keys(storage());
      } catch {
        return [];
      }
    },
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
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Keeps values across tabs and visits. */
export const browserStorage = jsonStorage(() => localStorage);
/** Keeps values for this tab only, across page loads. */
export const tabStorage = jsonStorage(() => sessionStorage);

/**
 * Asks the browser not to clear the site's storage by itself. Firefox is not asked, because it would
 * put the question to the player. The others decide silently.
 */
export function protectStorage() {
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
}

/**
 * Keeps one object for one player, since computers are shared.
 *
 * Every read and every change starts from what is stored now, so an older tab cannot undo what a
 * newer one did.
 */
export class PlayerStore {
  #key;
  #storage;
  #defaults;
  #latest = null; // What this page last read or wrote.
  #unsaved = false;

  /** `player` is the player's id, or null for a visitor. `defaults` fill in missing fields. */
  constructor(name, player, { defaults = {}, storage = browserStorage } = {}) {
    [this.#key, this.#storage, this.#defaults] = [
      `${name} ${player ?? "visitor"}`,
      storage,
      defaults,
    ];
  }

  /** Returns the value as it stands now. Do not hold on to it, since another tab may change it. */
  get() {
    if (!this.#unsaved) this.#latest = this.#storage.get(this.#key) || this.#latest;
    return { ...this.#defaults, ...this.#latest };
  }

  /**
   * Changes some fields. `changes` is an object, or a function that makes one from the present value.
   * Returns false if the browser would not store it. It then lasts only as long as the page.
   */
  update(changes) {
    const present = this.get();
    this.#latest = { ...present, ...(typeof changes === "function" ? changes(present) : changes) };
    this.#unsaved = !this.#storage.set(this.#key, this.#latest);
    return !this.#unsaved;
  }

  /** Forgets the value. */
  clear() {
    [this.#latest, this.#unsaved] = [null, false];
    this.#storage.set(this.#key, {});
  }

  /**
   * Calls `listener` whenever another tab may have changed the value. A page that is hidden, or that
   * waits behind the Back button, is told when it is shown again.
   */
  watch(listener) {
    const tell = () => document.hidden || listener();
    addEventListener("storage", ({ key }) => key === this.#key && tell());
    document.addEventListener("visibilitychange", tell);
  }
}
