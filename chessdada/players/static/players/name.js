// Shows a player as the `players/name.html` template does.

import { el, pageData } from "../web/dom.js";

const BAND_LABELS = pageData("band-labels");

export function bandLabel(band) {
  return BAND_LABELS[band];
}

export function shownRating(rating, provisional) {
  return provisional ? `${rating}?` : `${rating}`;
}

export function markedName({ name, bot }) {
  return bot ? `${name} (BOT)` : name;
}

export function botMark() {
  return el("span", { class: "bot" }, "BOT");
}

/** A bot is never rated, so its mark stands where a rating would. */
export function playerName({ name, rating, provisional, band, bot }) {
  const label = BAND_LABELS[band];
  return el(
    "a",
    { class: "player", href: `/players/${name}` },
    el("span", { class: `dot ${band}`, role: "img", "aria-label": label, title: label }),
    el("span", { class: "name" }, name),
    " ",
    bot ? botMark() : el("span", { class: "rating" }, shownRating(rating, provisional)),
  );
}
