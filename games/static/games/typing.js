// Reads a typed move: in algebraic notation (Nf3, exd5, O-O, e8=Q) or by its squares (g1f3).
//
// Some letters name both a piece and a file: B in English, D in German, and D, F and C in French.
// A capital then always means the piece, and a small letter means the pawn if there is any doubt.

import { Chess } from "../vendor/chess.js";
import { gettext, orList } from "../web/words.js";
import { ENGLISH_LETTERS, LOCAL_LETTERS, writtenWith } from "./notation.js";

const SQUARES = /^([a-h][1-8]){2}\p{L}?$/iu;
const FROM_A_RANK = /^.[1-8][a-h][1-8]$/;
const normalize = (text) => text.replace(/[x:+#=!?\s-]/g, "").replaceAll("0", "O");

/**
 * Returns the sets of letters that a move may be typed in. English is among them unless one of its
 * letters would mean another piece, as R is the king in French and Spanish.
 */
function alphabetsFor(letters) {
  const clashes = [...letters].some(
    (each, at) => ![-1, at].includes(ENGLISH_LETTERS.indexOf(each)),
  );
  return clashes ? [letters] : [letters, ENGLISH_LETTERS];
}

/** Returns the ways to write a move in algebraic notation, with or without its origin. */
function bySan({ san, piece, from, to, promotion }, alphabets) {
  const origins = piece === "p" ? [] : ["", from[0], from[1], from];
  const spellings = [normalize(san), ...origins.map((origin) => piece.toUpperCase() + origin + to)];
  if (promotion === "q") spellings.push(normalize(san).slice(0, -1));
  return alphabets.flatMap((letters) => spellings.map((each) => writtenWith(letters, each)));
}

/** Returns the ways to write a move by its squares. A promotion that names no piece is to a queen. */
function bySquares({ lan, from, to, promotion = "" }, [letters]) {
  const local = from + to + writtenWith(letters, promotion.toUpperCase());
  return promotion === "q" ? [lan, local, from + to] : [lan, local];
}

/** Returns the legal moves that `typed` could mean. */
function matching(typed, legal, alphabets, namesPiece) {
  const spellings =
    SQUARES.test(typed) && !(namesPiece && FROM_A_RANK.test(typed)) ? bySquares : bySan;
  const isTyped = (spelling) => spelling.toLowerCase() === typed.toLowerCase();
  return legal.filter(
    (move) => !(namesPiece && move.piece === "p") && spellings(move, alphabets).some(isTyped),
  );
}

/** Says whether a pawn stands where it could capture as `typed` says, legally or not. */
function couldBePawnCapture(typed, { before, color, to }) {
  const [, file] = /^([a-h])[a-h][1-8]$/.exec(typed.toLowerCase()) ?? [];
  if (!file || Math.abs(file.charCodeAt(0) - to.charCodeAt(0)) !== 1) return false;
  const piece = new Chess(before).get(`${file}${Number(to[1]) + (color === "w" ? -1 : 1)}`);
  return piece?.type === "p" && piece.color === color;
}

/**
 * Finds the legal move that `text` means, in the page's language unless other `letters` are given.
 * It returns `{move}` if there is exactly one, `{question}` if the text is ambiguous, and neither if
 * nothing matches.
 */
export function readMove(text, legal, letters = LOCAL_LETTERS) {
  const typed = normalize(text.replace(/^\s*\d+\.+/, "").replace(/(\w)X/, "$1x"));
  const alphabets = alphabetsFor(letters);
  const namesPiece = alphabets.join("").includes(typed[0]);
  const meant = matching(typed, legal, alphabets, namesPiece);
  const pawn = meant.find(({ piece }) => piece === "p");
  if (pawn || !meant.length) return { move: pawn };
  const moves = orList(meant.map(({ san }) => writtenWith(letters, san)));
  if (!namesPiece && couldBePawnCapture(typed, meant[0])) {
    const values = { file: typed[0].toLowerCase(), moves };
    return {
      question: gettext(
        "The %(file)s-pawn cannot capture there. To move the piece, type %(moves)s.",
        values,
      ),
    };
  }
  if (meant.length === 1) return { move: meant[0] };
  return { question: gettext("Do you mean %(moves)s?", { moves }) };
}
