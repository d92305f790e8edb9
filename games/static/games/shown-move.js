// Writes a move as the viewer likes to read it.

import { preferences } from "../players/preferences.js";
import { FIGURINES, LOCAL_LETTERS, writtenWith } from "./notation.js";

/** Returns a move's SAN with figurines, or with the letters of the page's language. */
export function shownMove(san) {
  return writtenWith(preferences.figurines ? FIGURINES : LOCAL_LETTERS, san);
}
