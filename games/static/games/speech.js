// Puts moves, clocks and positions into words that a screen reader says well.

import { Chess } from "../vendor/chess.js";

const PIECES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
const COLORS = { w: "White", b: "Black" };

/** Describes a move, as in "White knight g1 to f3." */
export function spokenMove(move) {
  const what = move.san.startsWith("O-O")
    ? `castles ${move.isKingsideCastle() ? "kingside" : "queenside"}`
    : `${PIECES[move.piece]} ${move.from} ${move.captured ? `takes ${PIECES[move.captured]} on` : "to"} ${move.to}`;
  const more = [
    move.isEnPassant() && "en passant",
    move.promotion && `promotes to ${PIECES[move.promotion]}`,
    { "+": "check", "#": "checkmate" }[move.san.at(-1)],
  ];
  return `${[`${COLORS[move.color]} ${what}`, ...more.filter(Boolean)].join(", ")}.`;
}

export function spokenTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const count = (number, unit) => `${number} ${unit}${number === 1 ? "" : "s"}`;
  const minutes = seconds >= 60 ? `${count(Math.floor(seconds / 60), "minute")} ` : "";
  return minutes + count(seconds % 60, "second");
}

/** Lists each side's pieces with their squares. */
export function spokenPosition(fen) {
  const pieces = new Chess(fen).board().flat().filter(Boolean);
  const side = ([color, name]) => {
    const groups = Object.entries(PIECES).flatMap(([type, piece]) => {
      const found = pieces.filter((each) => each.color === color && each.type === type);
      const squares = found.map(({ square }) => square).sort();
      return found.length ? `${piece}${found.length > 1 ? "s" : ""} ${squares.join(" ")}` : [];
    });
    return `${name}: ${groups.join(", ")}.`;
  };
  return Object.entries(COLORS).map(side).join(" ");
}
