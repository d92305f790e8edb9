// Writes the comment that a review puts on a mistake. It is part of the PGN, so it is stored in
// English, in the form that Lichess uses too, and is translated when it is shown.

import { shownMove } from "../games/shown-move.js";
import { gettext } from "../web/words.js";
import { MISTAKE_KINDS } from "./nags.js";

const IN_PGN = { blunder: "Blunder", mistake: "Mistake", inaccuracy: "Inaccuracy" };
const COMMENT = /^(Blunder|Mistake|Inaccuracy)\. (\S+) was best\./;

/** Returns the comment for a kind of mistake. `san` is the best move. */
export function reviewComment({ name }, san) {
  return `${IN_PGN[name]}. ${san} was best.`;
}

/** Returns any comment as it is shown. Only a review's words at its start are changed. */
export function shownComment(comment) {
  return comment.replace(COMMENT, (_, word, san) => {
    const { label } = MISTAKE_KINDS.find(({ name }) => IN_PGN[name] === word);
    // Translators: The first placeholder is “Blunder”, “Mistake” or “Inaccuracy”.
    return gettext("%(mistake)s. %(move)s was best.", { mistake: label, move: shownMove(san) });
  });
}
