// Turns a game's moves into the positions to show.

import { Chess } from "../vendor/chess.js";

/** Holds one sequence of moves from a starting position, with the position after each. */
export class Line {
  /** The starting position, followed by the position after each ply. */
  positions;
  #chess;

  /** `fen` is a set position, or null for the usual start. */
  constructor(fen) {
    this.#chess = new Chess(fen ?? undefined);
    this.positions = [this.#position(null)];
  }

  get plies() {
    return this.positions.length - 1;
  }

  /** Updates the line to these UCI moves, reusing the positions that it has in common with them. */
  follow(moves) {
    let shared = 0;
    while (shared < this.plies && this.positions[shared + 1].move.lan === moves[shared]) shared++;
    while (this.plies > shared) {
      this.#chess.undo();
      this.positions.pop();
    }
    for (const uci of moves.slice(shared)) {
      const move = { from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] };
      this.positions.push(this.#position(this.#chess.move(move)));
    }
  }

  /** Returns the legal moves at the end of the line. */
  legalMoves() {
    return this.#chess.moves({ verbose: true });
  }

  #position(move) {
    const turn = this.#chess.turn() === "w" ? "white" : "black";
    const number = this.#chess.moveNumber();
    return { move, turn, number, fen: this.#chess.fen(), check: this.#chess.inCheck() };
  }
}
