// Reads a FEN or an EPD, and says which part of a bad one is wrong.

import { Chess } from "../vendor/chess.js";
import { gettext, ngettext } from "../web/words.js";

const CASTLING = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };
const RIGHT_NAMES = {
  K: gettext("White’s kingside"),
  Q: gettext("White’s queenside"),
  k: gettext("Black’s kingside"),
  q: gettext("Black’s queenside"),
};
const ROOK_FILES = { H: "K", A: "Q", h: "k", a: "q" };
const EPD = /^((?:\S+\s+){4})([a-z]\w+[\s;].*)$/is;
const ARMIES = [
  {
    letters: /[A-Z]/g,
    kings: gettext("White must have exactly one king."),
    pawns: gettext("White has more than 8 pawns."),
    pieces: gettext("White has more than 16 pieces."),
  },
  {
    letters: /[a-z]/g,
    kings: gettext("Black must have exactly one king."),
    pawns: gettext("Black has more than 8 pawns."),
    pieces: gettext("Black has more than 16 pieces."),
  },
];

/** An error for input that cannot be used. Its message is written for the player. */
export class BadInput extends Error {}

/** Puts text in quotation marks for a message, shortening it if it is long. */
export function quoted(text) {
  return gettext("“%(text)s”", { text: text.length > 30 ? `${text.slice(0, 30)}…` : text });
}

function refuse(problem) {
  throw new BadInput(gettext("FEN: %(problem)s", { problem }));
}

/** Parses a FEN's first field into a map from each occupied square to its piece's letter. */
function piecesOf(placement) {
  const ranks = placement.split("/");
  if (ranks.length !== 8) {
    refuse(
      ngettext(
        "The board has %(count)s rank instead of 8.",
        "The board has %(count)s ranks instead of 8.",
        ranks.length,
      ),
    );
  }
  const pieces = new Map();
  ranks.forEach((text, index) => {
    const rank = 8 - index;
    const [odd] = /[^1-8kqrbnp]/iu.exec(text) ?? [];
    if (odd) {
      refuse(
        gettext("On rank %(rank)s, %(text)s is neither a piece nor a number of empty squares.", {
          rank,
          text: quoted(odd),
        }),
      );
    }
    if (/\d\d/.test(text)) refuse(gettext("Rank %(rank)s has two numbers in a row.", { rank }));
    const squares = [...text.replace(/\d/g, (count) => " ".repeat(count))];
    if (squares.length !== 8) {
      refuse(
        ngettext(
          "Rank %(rank)s has %(count)s square instead of 8.",
          "Rank %(rank)s has %(count)s squares instead of 8.",
          squares.length,
          { rank },
        ),
      );
    }
    if (index % 7 === 0 && /p/i.test(text)) {
      refuse(gettext("A pawn cannot stand on rank %(rank)s.", { rank }));
    }
    squares.forEach((letter, file) => {
      if (letter !== " ") pieces.set(`${"abcdefgh"[file]}${8 - index}`, letter);
    });
  });
  return pieces;
}

function checkPieceCounts(placement) {
  for (const army of ARMIES) {
    const letters = placement.match(army.letters) ?? [];
    const count = (kinds) => letters.filter((letter) => kinds.test(letter)).length;
    if (count(/k/i) !== 1) refuse(army.kings);
    if (count(/p/i) > 8) refuse(army.pawns);
    if (letters.length > 16) refuse(army.pieces);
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
    refuse(
      gettext("The castling rights must be “-” or letters from KQkq, not %(text)s.", {
        text: quoted(field),
      }),
    );
  }
  const written = Object.keys(CASTLING).filter((right) => castling.includes(right));
  const dropped = written.filter((right) => {
    const needed = right === right.toUpperCase() ? "KR" : "kr";
    return CASTLING[right].map((at) => pieces.get(at)).join("") !== needed;
  });
  const names = dropped.map((right) => RIGHT_NAMES[right]).join(", ");
  return {
    rights: written.filter((right) => !dropped.includes(right)).join("") || "-",
    note:
      names &&
      gettext(
        "These castling rights were removed, because the king or rook has moved: %(rights)s.",
        { rights: names },
      ),
  };
}

function checkEnPassant(square, turn, pieces) {
  const [from, over, to, pawn] = turn === "w" ? "765p" : "234P";
  const on = (rank) => pieces.get(square[0] + rank);
  if (square !== "-" && (square.slice(1) !== over || on(to) !== pawn || on(over) || on(from))) {
    refuse(
      gettext("En passant is not possible, because no pawn has just passed %(square)s.", {
        square: quoted(square),
      }),
    );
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
  if (!["w", "b"].includes(turn)) {
    refuse(gettext("The side to move must be w or b, not %(text)s.", { text: quoted(turn) }));
  }
  const { rights, note } = rightsOf(castling, pieces);
  checkEnPassant(enPassant, turn, pieces);
  if (!/^\d{1,4}$/.test(halfMoves)) {
    refuse(
      gettext("The half-move clock must be a number up to 9999, not %(text)s.", {
        text: quoted(halfMoves),
      }),
    );
  }
  if (!/^\d{1,4}$/.test(number)) {
    refuse(
      gettext("The move number must be a number up to 9999, not %(text)s.", {
        text: quoted(number),
      }),
    );
  }
  if (fields.length > 6) {
    refuse(gettext("There is extra text at the end: %(text)s.", { text: quoted(fields[6]) }));
  }
  const waiting = turn === "w" ? "b" : "w";
  if (new Chess(`${placement} ${waiting} - - 0 1`).inCheck()) {
    refuse(
      turn === "w"
        ? gettext("Black is in check, but it is White’s turn.")
        : gettext("White is in check, but it is Black’s turn."),
    );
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
