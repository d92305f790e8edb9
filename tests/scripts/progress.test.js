import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import * as puzzles from "../practice/progress.js";

const [FIRST, SECOND] = ["first", "second"].map((id) => ({ id, rating: 1200 }));

function counts() {
  const { level, streak, best, solved } = puzzles.progress.get();
  return { level, streak, best, solved };
}

function solve(puzzle) {
  puzzles.startPuzzle(puzzle);
  puzzles.recordEnd(puzzle);
}

beforeEach(() => puzzles.progress.clear());

test("a solved puzzle counts once, even if another tab finishes it too", () => {
  solve(FIRST);
  puzzles.recordEnd(FIRST);
  assert.deepEqual(counts(), { level: 1230, streak: 1, best: 1, solved: 1 });
});

test("a failure ends the streak, and lowers the level once", () => {
  solve(FIRST);
  puzzles.startPuzzle(SECOND);
  puzzles.recordFailure(SECOND);
  puzzles.recordFailure(SECOND);
  puzzles.recordEnd(SECOND);
  assert.deepEqual(counts(), { level: 1197, streak: 0, best: 1, solved: 1 });
});

test("a puzzle that is solved after a hint counts for nothing", () => {
  puzzles.startPuzzle(FIRST);
  puzzles.recordHint(FIRST);
  puzzles.recordEnd(FIRST);
  assert.deepEqual(counts(), { level: 1200, streak: 0, best: 0, solved: 0 });
});

test("a puzzle of the day that was seen before keeps the streak, and the open one returns", () => {
  solve(FIRST);
  puzzles.startPuzzle(SECOND);
  puzzles.startPuzzleOfTheDay({ ...FIRST, day: "2026-03-01" });
  puzzles.recordFailure(FIRST);
  puzzles.recordEnd(FIRST);
  const { streak, dayDone, open } = puzzles.progress.get();
  assert.deepEqual([streak, dayDone, open.id], [1, "2026-03-01", "second"]);
});
