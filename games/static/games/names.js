// Names the sides and the pieces, for labels and lists. A sentence has its own message for each side.

import { gettext, pgettext } from "../web/words.js";

export const SIDE_NAMES = { white: pgettext("side", "White"), black: pgettext("side", "Black") };

export const PIECE_NAMES = {
  k: gettext("king"),
  q: gettext("queen"),
  r: gettext("rook"),
  b: gettext("bishop"),
  n: gettext("knight"),
  p: gettext("pawn"),
};
