// Puts a table's terms into words.

export function timeControl({ initial, increment }) {
  const seconds = initial % 60 ? `:${String(initial % 60).padStart(2, "0")}` : "";
  return `${Math.floor(initial / 60)}${seconds}+${increment}`;
}

export function ratingRange({ min_rating: lowest, max_rating: highest }) {
  if (lowest === null) return highest === null ? null : `rated up to ${highest}`;
  return highest === null ? `rated ${lowest} or more` : `rated ${lowest}–${highest}`;
}

export function admits(table, rating) {
  return rating >= (table.min_rating ?? rating) && rating <= (table.max_rating ?? rating);
}
