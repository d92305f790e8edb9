// Scores: hundredths of a pawn in White's favour, with mates beyond any material.

const MATE = 100_000;

/** A negative number of moves is a mate by the other side. */
export function mateIn(moves) {
  return moves > 0 ? MATE - moves : -MATE - moves;
}

/** The moves to mate, signed like the score, or null. */
export function movesToMate(score) {
  return Math.abs(score) > MATE / 2 ? Math.sign(score) * (MATE - Math.abs(score)) : null;
}

/** Turns the mover's score into White's, and back. */
export function forSide(color, score) {
  return color === "white" ? score : -score;
}

/** From −1 to 1. The curve is the one that Lichess fitted to its players' results. */
export function chances(score) {
  return 2 / (1 + Math.exp(-0.00368 * score)) - 1;
}

export function shownScore(score) {
  const mate = movesToMate(score);
  if (mate === 0) return score > 0 ? "1–0" : "0–1";
  const pawns = (Math.abs(score) / 100).toFixed(1);
  const sign = pawns === "0.0" ? "" : score > 0 ? "+" : "−";
  return mate === null ? sign + pawns : `${sign}M${Math.abs(mate)}`;
}
