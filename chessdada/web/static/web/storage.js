// Keeps JSON values in the browser. `browserStorage` and `tabStorage` suit a setting. A player's
// work belongs in a `PlayerStore`.

/** Wraps a storage area. If it is off or full, `get` gives null and `set` returns false. */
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
 * Keeps one object for one player, since computers are shared.
 *
 * Every read and every change starts from what is stored now, so an older tab cannot undo what a
 * newer one did. A visitor's work passes to the first player who opens it and has none of their own.
 */
export class PlayerStore {
  #key;
  #storage;
  #defaults;
  #latest = null; // What this page last read or wrote.
  #unsaved = false;

  /**
   * `player` is the player's id, or null for a visitor. `defaults` fill in missing fields, and
   * `hasWork` says whether a value holds anything that would be missed.
   */
  constructor(name, player, { defaults = {}, hasWork, storage = browserStorage }) {
    const keyOf = (owner) => `${name} ${owner ?? "visitor"}`;
    [this.#key, this.#storage, this.#defaults] = [keyOf(player), storage, defaults];
    const visitors = player !== null && storage.get(keyOf(null));
    if (visitors && hasWork({ ...defaults, ...visitors }) && !hasWork(this.get())) {
      if (this.update(visitors)) storage.set(keyOf(null), null);
    }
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
