// Translates the events that the site itself writes into PGN, where they stay in English.

import { SPEED_NAMES } from "../games/speeds.js";
import { gettext } from "../web/words.js";

const NAMED_BY_THE_SITE = new Map([
  ["Puzzle", gettext("Puzzle")],
  ["Game against the computer", gettext("Game against the computer")],
]);
const PLAYED_ONLINE = new RegExp(`^(Rated|Casual) (${Object.keys(SPEED_NAMES).join("|")}) game$`);

/** Returns a game's event as a page shows it, or "" if it has none. */
export function shownEvent(tags, isVoidedSince = false) {
  const voided = isVoidedSince || tags.get("Voided") === "true";
  const event = tags.get("Event") ?? "?";
  if (event === "Rated game over the board")
    return voided ? gettext("Voided game over the board") : gettext("Rated game over the board");
  const [, kind, speed] = event.match(PLAYED_ONLINE) ?? [];
  if (!kind) return NAMED_BY_THE_SITE.get(event) ?? event.replace(/^\?+$/, "");
  const values = { speed: SPEED_NAMES[speed] };
  if (kind === "Casual") return gettext("Unrated %(speed)s game", values);
  return voided
    ? gettext("Voided %(speed)s game", values)
    : gettext("Rated %(speed)s game", values);
}
