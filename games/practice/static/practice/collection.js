// Holds the games that came from one file or paste, with the player's changes to each.

import { gettext } from "../web/words.js";
import { BadInput } from "./fen.js";
import { gamesIn } from "./pasted.js";
import { writeGame } from "./pgn-writer.js";

export class Collection {
  #entries;
  #edits;

  /**
   * Splits `text` into games, or throws `BadInput`. `edits` maps a game's index to its PGN as the
   * player left it. `like` is another collection, whose work is reused if it has the same text.
   */
  constructor(text, edits = {}, like = null) {
    this.text = text;
    this.#entries = like?.text === text ? like.#entries : gamesIn(text);
    this.#edits = { ...edits };
  }

  /** Each game's tags. */
  get tags() {
    return this.#entries.map(({ tags }) => tags);
  }

  get edits() {
    return { ...this.#edits };
  }

  /** Reads a game with the player's changes, or throws `BadInput` that says which game it is. */
  read(index) {
    try {
      const game = this.#entries[index].read();
      const edited = this.#edits[index];
      return edited ? { ...game, root: gamesIn(edited)[0].read().root } : game;
    } catch (error) {
      if (!(error instanceof BadInput) || this.#entries.length === 1) throw error;
      throw new BadInput(
        gettext("Game %(number)s. %(problem)s", { number: index + 1, problem: error.message }),
      );
    }
  }

  /** Reads the first game that can be read, and returns `{index, game}`, or throws the first fault. */
  readFirst() {
    let fault;
    for (const index of this.#entries.keys()) {
      try {
        return { index, game: this.read(index) };
      } catch (error) {
        fault ??= error;
      }
    }
    throw fault;
  }

  /**
   * Returns all the games as PGN. One that the player has not changed is copied as it was written,
   * which is quick, and also keeps a game that cannot be read.
   */
  written() {
    const texts = this.#entries.map(({ pgn }, index) =>
      this.#edits[index] ? writeGame(this.read(index)) : `${pgn()}\n`,
    );
    return texts.join("\n");
  }

  /** Records a game as it now stands. */
  keep(index, { root }) {
    this.#edits[index] = writeGame({ tags: new Map(), root });
  }
}
