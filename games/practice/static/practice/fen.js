// Reads a FEN or an EPD, and says which part of a bad one is wrong.

import { Chess } from "../vendor/chess.js";

const CASTLING = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };
const RIGHT_NAMES = {
  K: "White’s kingside",
  Q: "White’s queenside",
  k: "Black’s kingside",
  q: "Black’s queenside",
};
const ROOK_FILES = { H: "K", A: "Q", h: "k", a: "q" };
const EPD = /^((?:\S+\s+){4})([a-z]\w+[\s;].*)$/is;
const SIDES = { w: "White", b: "Black" };

/** An error for input that cannot be used. Its message is written for the player. */
export class BadInput extends Error {}

/** Puts text in quotation marks for a message, shortening it if it is long. */
export function quoted(text) {
  return `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;
}

function refuse(place, cause) {
  throw new BadInput(`FEN, ${place}: ${cause}.`);
}

/** Parses a FEN's first field into a map from each occupied square to its piece's letter. */
function piecesOf(placement) {
  const ranks = placement.split("/");
  if (ranks.length !== 8) refuse("the board", `it has ${ranks.length} ranks, not 8`);
  const pieces = new Map();
  ranks.forEach((text, index) => {
    const place = `rank ${8 - index}`;
    const [odd] = /[^1-8kqrbnp]/iu.exec(text) ?? [];
    if (odd) refuse(place, `${quoted(odd)} is neither a piece nor a number of empty squares`);
    if (/\d\d/.test(text)) refuse(place, "two numbers stand side by side");
    const squares = [...text.replace(/\d/g, (count) => " ".repeat(count))];
    if (squares.length !== 8) refuse(place, `it has ${squares.length} squares, not 8`);
    if (index % 7 === 0 && /p/i.test(text)) refuse(place, "no pawn can stand there");
    squares.forEach((letter, file) => {
      if (letter !== " ") pieces.set(`${"abcdefgh"[file]}${8 - index}`, letter);
    });
  });
  return pieces;
}

function checkPieceCounts(placement) {
  const armies = { White: placement.match(/[A-Z]/g), Black: placement.match(/[a-z]/g) };
  for (const [side, letters] of Object.entries(armies)) {
    const count = (kinds) => (letters ?? []).filter((letter) => kinds.test(letter)).length;
    if (count(/k/i) !== 1) refuse("the board", `${side} has ${count(/k/i)} kings, not 1`);
    if (count(/p/i) > 8) refuse("the board", `${side} has more than 8 pawns`);
    if (letters.length > 16) refuse("the board", `${side} has more than 16 pieces`);
  }
}

/**
 * Returns the castling `rights` that the position allows, and a `note` if any were dropped. Many
 * editors write KQkq whatever the board, so a right whose king or rook is not at home is dropped
 * instead of refused. Some name the rooks' files instead.
 */
function rightsOf(field, pieces) {
  const castling = field.replace(/[HAha]/g, (file) => ROOK_FILES[file]);
  if (!/^(-|[KQkq]{1,4})$/.test(castling)) {
    refuse("castling", `${quoted(field)} is neither “-” nor some of KQkq`);
  }
  const written = Object.keys(CASTLING).filter((right) => castling.includes(right));
  const dropped = written.filter((right) => {
    const needed = right === right.toUpperCase() ? "KR" : "kr";
    return CASTLING[right].map((at) => pieces.get(at)).join("") !== needed;
  });
  const names = dropped.map((right) => RIGHT_NAMES[right]).join(", ");
  return {
    rights: written.filter((right) => !dropped.includes(right)).join("") || "-",
    note: names && `Castling was dropped where the king or rook is not at home: ${names}.`,
  };
}

function checkEnPassant(square, turn, pieces) {
  const [from, over, to, pawn] = turn === "w" ? "765p" : "234P";
  const on = (rank) => pieces.get(square[0] + rank);
  if (square !== "-" && (square.slice(1) !== over || on(to) !== pawn || on(over) || on(from))) {
    refuse("en passant", `no pawn has just passed ${quoted(square)}`);
  }
}

/**
 * Returns the complete `fen` of a legal position, or throws `BadInput`. The fields after the board
 * are optional. `note` tells the player of anything that was changed, and is otherwise empty.
 */
export function readPosition(text) {
  const fields = text
    .trim()
    .replace(/[–—−]/g, "-")
    .split(/[\s_]+/);
  const [placement, turn = "w", castling = "-", enPassant = "-", halfMoves = "0", number = "1"] =
    fields;
  const pieces = piecesOf(placement);
  checkPieceCounts(placement);
  if (!Object.hasOwn(SIDES, turn)) refuse("the side to move", `${quoted(turn)} is neither w nor b`);
  const { rights, note } = rightsOf(castling, pieces);
  checkEnPassant(enPassant, turn, pieces);
  for (const [place, count] of [
    ["the half-move clock", halfMoves],
    ["the move number", number],
  ]) {
    if (!/^\d{1,4}$/.test(count)) refuse(place, `${quoted(count)} is not a number up to 9999`);
  }
  if (fields.length > 6) refuse("the end", `${quoted(fields[6])} follows the last field`);
  const waiting = turn === "w" ? "b" : "w";
  if (new Chess(`${placement} ${waiting} - - 0 1`).inCheck()) {
    refuse("the side to move", `${SIDES[waiting]} is in check, but it is ${SIDES[turn]}’s turn`);
  }
  const counts = [Number(halfMoves), Math.max(1, number)];
  return { fen: [placement, turn, rights, enPassant, ...counts].join(" "), note };
}

/**
 * Splits an EPD into a `fen`, its `id`, and all its `operations` as they are written. Any other text
 * is returned as the `fen`.
 */
export function splitEpd(text) {
  const [, position, operations = ""] = EPD.exec(text) ?? [];
  const operand = (name) => new RegExp(`(?:^|;)\\s*${name}\\s+"?([^";]*)`).exec(operations)?.[1];
  const fen = position ? `${position} ${operand("hmvc") ?? 0} ${operand("fmvn") ?? 1}` : text;
  return { fen, id: operand("id"), operations: operations.replace(/\s+/g, " ") };
}
