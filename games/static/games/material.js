// Shows what one side has on the board that the other lacks.

import { el, fill } from "../web/dom.js";

const PIECES = [
  { letter: "q", name: "queen", sign: "♛", value: 9 },
  { letter: "r", name: "rook", sign: "♜", value: 5 },
  { letter: "b", name: "bishop", sign: "♝", value: 3 },
  { letter: "n", name: "knight", sign: "♞", value: 3 },
  { letter: "p", name: "pawn", sign: "♟\uFE0E", value: 1 }, // The second character forbids an emoji.
];

/** Fills `element` with the extra pieces of `color`, and its lead in pawns if it has one. */
export function showMaterial(element, fen, color) {
  const count = (letter) => fen.split(" ")[0].split(letter).length - 1;
  const pieces = PIECES.map((piece) => {
    const forWhite = count(piece.letter.toUpperCase()) - count(piece.letter);
    return { ...piece, more: color === "white" ? forWhite : -forWhite };
  });
  const lead = pieces.reduce((sum, { more, value }) => sum + more * value, 0);
  const extra = pieces.filter(({ more }) => more > 0);
  const signs = extra.map(({ name, sign, more }) => {
    const label = `${more} extra ${name}${more > 1 ? "s" : ""}`;
    return el("span", { role: "img", "aria-label": label }, sign.repeat(more));
  });
  fill(element, signs, lead > 0 && el("small", {}, `+${lead}`));
}
