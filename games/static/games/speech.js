// Puts moves, clocks and positions into words that a screen reader says well.

import { Chess } from "../vendor/chess.js";
import { gettext, ngettext, pgettext } from "../web/words.js";
import { PIECE_NAMES, SIDE_NAMES } from "./names.js";

const SIDES = { w: SIDE_NAMES.white, b: SIDE_NAMES.black };
const GROUPS = {
  k: (count, squares) => ngettext("king %(squares)s", "kings %(squares)s", count, { squares }),
  q: (count, squares) => ngettext("queen %(squares)s", "queens %(squares)s", count, { squares }),
  r: (count, squares) => ngettext("rook %(squares)s", "rooks %(squares)s", count, { squares }),
  b: (count, squares) => ngettext("bishop %(squares)s", "bishops %(squares)s", count, { squares }),
  n: (count, squares) => ngettext("knight %(squares)s", "knights %(squares)s", count, { squares }),
  p: (count, squares) => ngettext("pawn %(squares)s", "pawns %(squares)s", count, { squares }),
};

function spokenAction(move) {
  const [side, piece, taken] = [
    SIDES[move.color],
    PIECE_NAMES[move.piece],
    PIECE_NAMES[move.captured],
  ];
  const values = { side, piece, taken, from: move.from, to: move.to };
  // Translators: The side and the pieces are bare names, as in “White: knight g1 to f3”.
  if (move.isKingsideCastle()) return gettext("%(side)s castles kingside", values);
  if (move.isQueensideCastle()) return gettext("%(side)s castles queenside", values);
  if (taken) return gettext("%(side)s %(piece)s %(from)s takes %(taken)s on %(to)s", values);
  return gettext("%(side)s %(piece)s %(from)s to %(to)s", values);
}

/** Describes a move, as in "White knight g1 to f3." */
export function spokenMove(move) {
  const facts = [
    spokenAction(move),
    move.isEnPassant() && gettext("en passant"),
    move.promotion && gettext("promotes to %(piece)s", { piece: PIECE_NAMES[move.promotion] }),
    move.san.endsWith("+") && pgettext("chess", "check"),
    move.san.endsWith("#") && gettext("checkmate"),
  ];
  return `${facts.filter(Boolean).join(", ")}.`;
}

export function spokenTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const rest = ngettext("%(count)s second", "%(count)s seconds", seconds % 60);
  return minutes
    ? [ngettext("%(count)s minute", "%(count)s minutes", minutes), rest].join(" ")
    : rest;
}

/** Lists each side's pieces with their squares. */
export function spokenPosition(fen) {
  const pieces = new Chess(fen).board().flat().filter(Boolean);
  const side = ([color, name]) => {
    const groups = Object.entries(GROUPS).flatMap(([type, inWords]) => {
      const found = pieces.filter((each) => each.color === color && each.type === type);
      const squares = found.map(({ square }) => square).sort();
      return found.length ? inWords(found.length, squares.join(" ")) : [];
    });
    return `${name}: ${groups.join(", ")}.`;
  };
  return Object.entries(SIDES).map(side).join(" ");
}
