// Shows what one side has on the board that the other lacks.

import { el, fill } from "../web/dom.js";
import { ngettext } from "../web/words.js";

const PIECES = [
  {
    letter: "q",
    label: (count) => ngettext("%(count)s extra queen", "%(count)s extra queens", count),
    sign: "♛",
    value: 9,
  },
  {
    letter: "r",
    label: (count) => ngettext("%(count)s extra rook", "%(count)s extra rooks", count),
    sign: "♜",
    value: 5,
  },
  {
    letter: "b",
    label: (count) => ngettext("%(count)s extra bishop", "%(count)s extra bishops", count),
    sign: "♝",
    value: 3,
  },
  {
    letter: "n",
    label: (count) => ngettext("%(count)s extra knight", "%(count)s extra knights", count),
    sign: "♞",
    value: 3,
  },
  {
    letter: "p",
    label: (count) => ngettext("%(count)s extra pawn", "%(count)s extra pawns", count),
    sign: "♟\uFE0E", // The second character forbids an emoji.
    value: 1,
  },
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
  const signs = extra.map(({ label, sign, more }) =>
    el("span", { role: "img", "aria-label": label(more) }, sign.repeat(more)),
  );
  fill(element, signs, lead > 0 && el("small", {}, `+${lead}`));
}
