// Tracks a player's progress at puzzles. It is kept in their browser, apart from any rating.

import { playerStorage, setup } from "./practice-page.js";

const MAX_SEEN = 300;
const LEVEL_K_FACTOR = 60;
const [MIN_LEVEL, MAX_LEVEL] = [300, 3300];

const storage = playerStorage("puzzles");
const bounded = (level) => Math.min(MAX_LEVEL, Math.max(MIN_LEVEL, level));

/** The saved progress. `open` is the unfinished puzzle, with its `failed` and `hinted` flags. */
export const progress = {
  ...{ level: bounded(setup.level), streak: 0, best: 0, solved: 0 },
  ...{ theme: "", seen: [], open: null },
  ...storage.get(),
};

export function save(changes) {
  storage.set(Object.assign(progress, changes));
}

/** Marks a puzzle as seen, and saves it as the open one. */
export function startPuzzle(puzzle) {
  const seen = [...progress.seen.filter((id) => id !== puzzle.id), puzzle.id];
  save({ seen: seen.slice(-MAX_SEEN), open: puzzle });
}

/**
 * Updates the level and the streak after a puzzle. A hard puzzle raises the level more than an easy
 * one, and lowers it less.
 */
export function recordResult({ rating }, solved) {
  const expected = 1 / (1 + 10 ** ((rating - progress.level) / 400));
  const streak = solved ? progress.streak + 1 : 0;
  save({
    level: bounded(Math.round(progress.level + LEVEL_K_FACTOR * (solved - expected))),
    streak,
    best: Math.max(progress.best, streak),
    solved: progress.solved + solved,
  });
}
