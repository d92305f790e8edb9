// Rewrites a move from the English notation of PGN into a language's own letters, or figurines.

import { pgettext } from "../web/words.js";

export const ENGLISH_LETTERS = "KQRBN";
export const FIGURINES = "♔♕♖♗♘";
// Translators: Five capitals, for the king, queen, rook, bishop and knight, in this order.
const translated = pgettext("letters of the pieces", "KQRBN");
export const LOCAL_LETTERS = /^\p{Lu}{5}$/u.test(translated) ? translated : ENGLISH_LETTERS;

/** Writes a move with five `signs` in place of K, Q, R, B and N. */
export function writtenWith(signs, san) {
  return san.replace(/[KQRBN]/g, (letter) => signs[ENGLISH_LETTERS.indexOf(letter)]);
}

/** Writes a move as it is typed in the page's language. */
export function asTyped(san) {
  return writtenWith(LOCAL_LETTERS, san);
}
