// Reads a typed move: in algebraic notation (Nf3, exd5, O-O, e8=Q) or by its squares (g1f3).

import { Chess } from "../vendor/chess.js";

const SQUARES = /^([a-h][1-8]){2}[qrbn]?$/i;
const BISHOP_ON_A_RANK = /^B[1-8][a-h][1-8]$/;

const normalize = (text) => text.replace(/[x:+#=!?\s-]/g, "").replaceAll("0", "O");

/** Returns the ways to write a move in algebraic notation, with or without its origin. */
function spellings(move) {
  if (move.piece === "p") return [normalize(move.san)];
  const origins = ["", move.from[0], move.from[1], move.from];
  return [normalize(move.san), ...origins.map((from) => move.piece + from + move.to)];
}

/** Returns the legal moves that `typed` could mean. */
function matching(typed, legal) {
  const bySquares = SQUARES.test(typed) && !BISHOP_ON_A_RANK.test(typed);
  const wanted = typed.toLowerCase();
  return legal.filter((move) => {
    if (move.piece === "p" && typed.startsWith("B")) return false;
    // A promotion that names no piece is to a queen.
    const endings = move.promotion === "q" ? [wanted, `${wanted}q`] : [wanted];
    const known = bySquares ? [move.lan] : spellings(move);
    return known.some((spelling) => endings.includes(spelling.toLowerCase()));
  });
}

/** Says whether a b-pawn stands where it could capture as `typed` says, legally or not. */
function couldBePawnCapture(typed, { before, color, to }) {
  if (!/^b[ac][1-8]$/.test(typed.toLowerCase()) || typed.startsWith("B")) return false;
  const piece = new Chess(before).get(`b${Number(to[1]) + (color === "w" ? -1 : 1)}`);
  return piece?.type === "p" && piece.color === color;
}

/**
 * Finds the legal move that `text` means. It returns `{move}` if there is exactly one, `{question}`
 * if the text is ambiguous, and neither if nothing matches.
 */
export function readMove(text, legal) {
  const typed = normalize(text.replace(/^\s*\d+\.+/, "").replace(/(\w)X/, "$1x"));
  const meant = matching(typed, legal);
  const pawn = meant.find(({ piece }) => piece === "p");
  if (pawn || !meant.length) return { move: pawn };
  const sans = meant.map(({ san }) => san).join(" or ");
  if (couldBePawnCapture(typed, meant[0])) {
    return { question: `The b-pawn cannot capture there. For the bishop, type ${sans}.` };
  }
  return meant.length > 1 ? { question: `Which one: ${sans}?` } : { move: meant[0] };
}
