// Works out a game's result, so that it never contradicts the moves.

import { ending, lineFrom } from "./tree.js";

const DEAD = ["stalemate", "insufficient_material"];

/** Returns a game's main line as text, to be kept as its `played` when the game is read. */
export function mainLineOf(root) {
  return lineFrom(root)
    .map(({ move }) => `${move?.lan ?? ""} `)
    .join("");
}

/** Says whether the main line still starts with all the moves that the game was read with. */
export function isAsPlayed({ root, played = "" }) {
  return mainLineOf(root).startsWith(played);
}

/**
 * Returns the result that the end of the main line forces. Failing that, it returns the recorded
 * one, or "*" if the main line has left the moves that led to it.
 */
export function resultOf(game) {
  const last = lineFrom(game.root).at(-1);
  if (ending(last) === "checkmate") return last.turn === "black" ? "1-0" : "0-1";
  if (DEAD.includes(ending(last))) return "1/2-1/2";
  return (isAsPlayed(game) && game.tags.get("Result")) || "*";
}
