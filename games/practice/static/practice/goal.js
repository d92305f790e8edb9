// Says what a puzzle asks of the player, from its themes, which have Lichess's names.

import { gettext, ngettext } from "../web/words.js";

const TACTICS = {
  fork: gettext("Win material with a fork."),
  pin: gettext("Win material with a pin."),
  hangingPiece: gettext("Win a piece that is not protected."),
};

/** Returns the goal. It names a tactic only if that is the `chosen` theme, since it is a big hint. */
export function goalOf(themes, chosen) {
  // Lichess gives `mateIn5` to longer mates too.
  const length = themes.map((theme) => /^mateIn([1-4])$/.exec(theme)?.[1]).find(Boolean);
  if (length)
    return ngettext(
      "Give mate in %(count)s move.",
      "Give mate in %(count)s moves.",
      Number(length),
    );
  if (themes.some((theme) => /^mate(In\d+)?$/.test(theme))) return gettext("Find a forced mate.");
  if (themes.includes("equality")) return gettext("Find the move that saves the game.");
  const tactics = themes.filter((theme) => Object.hasOwn(TACTICS, theme));
  if (tactics.includes(chosen)) return TACTICS[chosen];
  return tactics.length ? gettext("Win material.") : gettext("Find the best move.");
}
