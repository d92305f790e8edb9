// How a player is getting on with puzzles. Their browser keeps it, apart from any rating.

import { remembered, setup } from "./practice-page.js";

const SEEN_KEPT = 300;
const STEP = 60;
const [LOWEST, HIGHEST] = [300, 3300];

const memory = remembered("puzzles");
const bounded = (level) => Math.min(HIGHEST, Math.max(LOWEST, level));

/** `open` is the puzzle in hand, with whether it was `failed` or `hinted`, until it is finished. */
export const progress = {
  ...{ level: bounded(setup.level), streak: 0, best: 0, solved: 0 },
  ...{ theme: "", seen: [], open: null },
  ...memory.get(),
};

export function save(changes) {
  memory.set(Object.assign(progress, changes));
}

export function take(puzzle) {
  const seen = [...progress.seen.filter((id) => id !== puzzle.id), puzzle.id];
  save({ seen: seen.slice(-SEEN_KEPT), open: puzzle });
}

/** A hard puzzle raises the level more than an easy one, and lowers it less. */
export function count({ rating }, solved) {
  const likely = 1 / (1 + 10 ** ((rating - progress.level) / 400));
  const streak = solved ? progress.streak + 1 : 0;
  save({
    level: bounded(Math.round(progress.level + STEP * (solved - likely))),
    streak,
    best: Math.max(progress.best, streak),
    solved: progress.solved + solved,
  });
}
