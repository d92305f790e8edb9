// Converts and formats the engine's scores. A score is in hundredths of a pawn in White's favour,
// and a mate is worth more than any material.

import { decimal } from "../web/words.js";

const MATE = 100_000;
/** The highest score that is not a mate. */
export const MAX_CENTIPAWNS = MATE / 2;

/** Returns the score for a mate in `moves`. A negative number is a mate by the other side. */
export function mateIn(moves) {
  return moves > 0 ? MATE - moves : -MATE - moves;
}

/** Returns the moves to mate, signed like the score, or null if the score is not a mate. */
export function movesToMate(score) {
  return Math.abs(score) > MAX_CENTIPAWNS ? Math.sign(score) * (MATE - Math.abs(score)) : null;
}

/** Converts a score between White's point of view and that of `color`, in either direction. */
export function forSide(color, score) {
  return color === "white" ? score : -score;
}

/**
 * Returns winning chances from −1 to 1, by the curve that Lichess fitted to its players' results.
 */
export function chances(score) {
  return 2 / (1 + Math.exp(-0.00368 * score)) - 1;
}

/** Formats a score, such as "+1.3" or "−M2". */
export function shownScore(score) {
  const mate = movesToMate(score);
  if (mate === 0) return score > 0 ? "1–0" : "0–1";
  const pawns = decimal(Math.abs(score) / 100, 1);
  const sign = Math.abs(score) < 5 ? "" : score > 0 ? "+" : "−";
  return mate === null ? sign + pawns : `${sign}M${Math.abs(mate)}`;
}

/**
 * Returns a side's accuracy in percent, from the winning chances that each of its moves lost. A
 * move's is by Lichess's published curve. The game's is halfway between their plain and their
 * harmonic mean, so that many easy moves cannot hide a blunder.
 */
export function accuracy(losses) {
  const ofMove = (loss) => 103.1668 * Math.exp(-0.04354 * 50 * Math.max(0, loss)) - 3.1669;
  const each = losses.map((loss) => Math.max(1, ofMove(loss)));
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  return Math.round((mean(each) + 1 / mean(each.map((value) => 1 / value))) / 2);
}

/** Returns the winning chances that `color` lost between two scores. */
export function chancesLost(color, before, after) {
  return forSide(color, chances(before) - chances(after));
}
