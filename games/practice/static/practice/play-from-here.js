// Points the links of `play_from_here.html` at a position.

import { byId } from "../web/dom.js";

/** Returns the address of a page that takes a position. */
export function linkWithFen(path, fen) {
  return `${path}?${new URLSearchParams({ fen })}`;
}

/** Offers to play from `fen`, or hides the offer if that is null. */
export function offerToPlayFrom(fen) {
  byId("play-from-here").classList.toggle("invisible", fen === null);
  byId("against-person").href = linkWithFen("/", fen);
  byId("against-computer").href = linkWithFen("/computer", fen);
}
