// Formats a table's terms, and checks a rating against them.

import { gettext } from "../web/words.js";

/** Formats a time control as players write it, such as "3+2" or "0:30+0". */
export function timeControl({ initial, increment }) {
  const seconds = initial % 60 ? `:${String(initial % 60).padStart(2, "0")}` : "";
  return `${Math.floor(initial / 60)}${seconds}+${increment}`;
}

/** Describes a table's rating limits, or returns null if it has none. */
export function ratingRange({ min_rating: lowest, max_rating: highest }) {
  if (lowest === null)
    return highest === null ? null : gettext("rated up to %(highest)s", { highest });
  return highest === null
    ? gettext("rated %(lowest)s or more", { lowest })
    : gettext("rated %(lowest)s–%(highest)s", { lowest, highest });
}

/** Says whether `rating` is within a table's limits. */
export function admits(table, rating) {
  return rating >= (table.min_rating ?? rating) && rating <= (table.max_rating ?? rating);
}
