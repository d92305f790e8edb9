// Works out the current time on a game's clocks from the server's last reading, and formats it.
// Times are in milliseconds.

import { gettext, ngettext } from "../web/words.js";
import { moverOf } from "./turns.js";

const SHOW_TENTHS_BELOW_MS = 20_000;
const UNITS = [
  [24 * 60, (count) => ngettext("%(count)s day", "%(count)s days", count)],
  [60, (count) => ngettext("%(count)s hour", "%(count)s hours", count)],
  [1, (count) => ngettext("%(count)s minute", "%(count)s minutes", count)],
];

/** Returns the time that `color` has left now. */
export function timeLeft({ clock, clockAt }, color) {
  const used = clock.running === color ? performance.now() - clockAt : 0;
  return Math.max(0, clock[color] - used);
}

/** Returns the time that is left now for a first move. */
export function firstMoveLeft({ clock, clockAt }) {
  return Math.max(0, clock.first_move - (performance.now() - clockAt));
}

/** Returns what a side's clock showed after the given ply. */
export function timeLeftAfter(game, color, ply) {
  const lastOwn = moverOf(game, ply) === color ? ply : ply - 1;
  return game.clocks[lastOwn - 1] ?? game.initial * 1000;
}

/** Says whether `left` is low enough to warn of, given the game's starting time. */
export function isLow({ initial }, left) {
  return left < Math.min(SHOW_TENTHS_BELOW_MS, (initial * 1000) / 3);
}

/** Formats a clock's time, with tenths of a second when little is left. */
export function formatClock(milliseconds) {
  const face = minutesAndSeconds(Math.floor(milliseconds / 1000));
  if (milliseconds >= SHOW_TENTHS_BELOW_MS) return face;
  return `${face}.${Math.floor(milliseconds / 100) % 10}`;
}

/** Puts a daily game's time in words, as `days.time_in_words` does in lists and emails. */
export function timeInWords(milliseconds) {
  let minutes = Math.ceil(Math.max(0, milliseconds) / 60_000);
  const parts = [];
  for (const [length, inWords] of UNITS) {
    const count = Math.floor(minutes / length);
    minutes %= length;
    if (count || parts.length) parts.push(count ? inWords(count) : "");
  }
  return parts.slice(0, 2).join(" ").trim() || gettext("no time");
}

/** Returns what a side's clock shows in a daily game: the mover's time, and nothing otherwise. */
export function dailyClock(game, color) {
  if (game.status !== "live" || moverOf(game, game.moves.length + 1) !== color) return "";
  return timeInWords(game.clock.first_move === null ? timeLeft(game, color) : firstMoveLeft(game));
}

/** Formats the time until a deadline, rounded up to whole seconds. */
export function countdown(milliseconds) {
  return minutesAndSeconds(Math.ceil(Math.max(0, milliseconds) / 1000));
}

function minutesAndSeconds(total) {
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  return (hours ? [hours, two(minutes), two(total % 60)] : [minutes, two(total % 60)]).join(":");
}
