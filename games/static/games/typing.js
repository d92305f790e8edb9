// Reads a typed move: in algebraic notation (Nf3, exd5, O-O, e8=Q) or by its squares (g1f3).

const bare = (text) => text.replace(/[x:+#=!?\s-]/g, "").replaceAll("0", "O");

function spellings(move) {
  const piece = move.piece === "p" ? "" : move.piece.toUpperCase();
  const promotion = move.promotion?.toUpperCase() ?? "";
  const origins = piece ? ["", move.from[0], move.from[1], move.from] : [move.from];
  return [bare(move.san), move.lan, ...origins.map((from) => piece + from + move.to + promotion)];
}

/** The legal moves that `text` could mean. Case counts only where it must, as in bc4 and Bc4. */
export function movesMeant(text, legal) {
  const typed = bare(text.replace(/^\s*\d+\.+/, "").replace(/(?<=\w)X/, "x"));
  const matching = (fold) =>
    legal.filter((move) =>
      spellings(move).some((spelling) => {
        // A promotion that names no piece is to a queen.
        const endings = move.promotion === "q" ? [typed, `${typed}Q`] : [typed];
        return endings.some((each) => fold(each) === fold(spelling));
      }),
    );
  const exact = matching((spelling) => spelling);
  return exact.length ? exact : matching((spelling) => spelling.toLowerCase());
}
