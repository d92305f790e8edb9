// The live game that the signed-in player is in, if any. The lobby's seat keeps it up to date, and
// it lives here so that the practice pages, which are below the lobby, can follow it.

class CurrentGame {
  /** The game's id, or null. */
  id = null;
  /** Whether a game that starts is opened even while this tab is hidden. Each page decides. */
  opensWhileHidden = false;
  #listeners = [];

  /** Calls `listener` after every `set`, even one that leaves the id as it was. */
  onUpdate(listener) {
    this.#listeners.push(listener);
  }

  set(id) {
    this.id = id;
    for (const listener of this.#listeners) listener();
  }
}

export const currentGame = new CurrentGame();
