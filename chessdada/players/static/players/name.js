// Renders a player's name, band and rating, in the same markup as the `player_name` tag.

import { el, pageData } from "../web/dom.js";
import { nameElement, shownName } from "./shown-names.js";

const BAND_LABELS = pageData("band-labels");

export function bandLabel(band) {
  return BAND_LABELS[band];
}

/** Formats a rating, with a question mark if it is provisional. */
export function shownRating(rating, provisional) {
  return provisional ? `${rating}?` : `${rating}`;
}

/** Returns a player's name as plain text, followed by "(BOT)" for a bot. */
export function markedName({ name, bot }) {
  return bot ? `${shownName(name)} (BOT)` : shownName(name);
}

export function botMark() {
  return el("span", { class: "bot" }, "BOT");
}

/**
 * Builds a link to a player's profile, with `text` in place of their name if it is given. A bot is
 * never rated, so it shows a mark instead.
 */
export function playerName({ name, rating, provisional, band, bot }, text) {
  const label = BAND_LABELS[band];
  return el(
    "a",
    { class: "player", href: `/players/${name}` },
    !bot && el("span", { class: `dot ${band}`, role: "img", "aria-label": label, title: label }),
    text ? el("span", { class: "name", dir: "auto" }, text) : nameElement(name, { class: "name" }),
    " ",
    bot ? botMark() : el("span", { class: "rating" }, shownRating(rating, provisional)),
  );
}
