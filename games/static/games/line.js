// A game's moves as positions to show.

import { Chess } from "../vendor/chess.js";

export class Line {
  /** The position after each ply, from the start. */
  positions;
  #chess = new Chess();

  constructor() {
    this.positions = [this.#position(null)];
  }

  get plies() {
    return this.positions.length - 1;
  }

  /** Becomes these moves, keeping the work done for those that it already has. */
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

  /** The legal moves at the end of the line. */
  legalMoves() {
    return this.#chess.moves({ verbose: true });
  }

  #position(move) {
    const turn = this.#chess.turn() === "w" ? "white" : "black";
    return { move, turn, fen: this.#chess.fen(), check: this.#chess.inCheck() };
  }
}
