// Tracks a player's progress at puzzles. It is kept in their browser, apart from any rating.

import { gettext } from "../web/words.js";
import { setup, workStore } from "./practice-page.js";

const MAX_SEEN = 300;
const LEVEL_K_FACTOR = 60;
const [MIN_LEVEL, MAX_LEVEL] = [300, 3300];

const bounded = (level) => Math.min(MAX_LEVEL, Math.max(MIN_LEVEL, level));

/**
 * The saved progress. `open` is the unfinished puzzle, with its `failed`, `hinted` and `repeated`
 * flags. `dayDone` is the latest day whose puzzle was finished, which the lobby reads too.
 */
export const progress = workStore(
  "puzzles",
  gettext("Someone who was not signed in solved puzzles in this browser."),
  {
    defaults: {
      ...{ level: bounded(setup.level), streak: 0, best: 0, solved: 0 },
      ...{ theme: "", seen: [], open: null, dayDone: "" },
    },
    hasWork: ({ solved, seen }) => solved > 0 || seen.length > 1,
  },
);

/** Marks a puzzle as seen, and saves it as the open one. */
export function startPuzzle(puzzle) {
  progress.update(({ seen }) => ({
    seen: [...seen.filter((id) => id !== puzzle.id), puzzle.id].slice(-MAX_SEEN),
    open: puzzle,
  }));
}

/**
 * Opens the puzzle of a day. Any other that is open comes back after it, so that this is no way to
 * save a streak. One that the player has seen before counts for nothing, however it ends.
 */
export function startPuzzleOfTheDay(puzzle) {
  const { open, seen, dayDone } = progress.get();
  if (open?.id === puzzle.id) return startPuzzle({ ...open, day: puzzle.day });
  const repeated = seen.includes(puzzle.id) || dayDone === puzzle.day;
  startPuzzle({ ...puzzle, repeated, interrupted: open && { ...open, day: null } });
}

export function recordHint(puzzle) {
  changeIfOpen(puzzle, ({ open }) => ({ open: { ...open, hinted: true } }));
}

/** Counts a puzzle as failed, though only once. */
export function recordFailure(puzzle) {
  changeIfOpen(puzzle, (now) => ({
    ...(now.open.failed ? {} : afterResult(now, false)),
    open: { ...now.open, failed: true },
  }));
}

/** Closes a puzzle. It counts as solved unless it was failed or hinted. */
export function recordEnd(puzzle) {
  changeIfOpen(puzzle, (now) => ({
    ...(now.open.failed || now.open.hinted ? {} : afterResult(now, true)),
    dayDone: now.open.day ?? now.dayDone,
    open: now.open.interrupted ?? null,
  }));
}

/** Applies a change unless another tab has already finished the puzzle. */
function changeIfOpen({ id }, change) {
  progress.update((now) => (now.open?.id === id ? change(now) : {}));
}

/**
 * Returns the level and the counts after the open puzzle. A hard puzzle raises the level more than
 * an easy one, and lowers it less. A repeated one changes nothing.
 */
function afterResult(before, solved) {
  if (before.open.repeated) return {};
  const expected = 1 / (1 + 10 ** ((before.open.rating - before.level) / 400));
  const streak = solved ? before.streak + 1 : 0;
  return {
    level: bounded(Math.round(before.level + LEVEL_K_FACTOR * (solved - expected))),
    streak,
    best: Math.max(before.best, streak),
    solved: before.solved + solved,
  };
}
