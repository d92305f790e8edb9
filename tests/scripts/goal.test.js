import assert from "node:assert/strict";
import { test } from "node:test";
import { goalOf } from "../practice/goal.js";

for (const [themes, chosen, goal] of [
  ["mate mateIn1", "", "Give mate in 1 move."],
  ["mate mateIn2 pin", "pin", "Give mate in 2 moves."],
  ["mate mateIn5", "", "Find a forced mate."],
  ["endgame fork", "", "Win material."],
  ["endgame fork", "pin", "Win material."],
  ["endgame fork", "fork", "Win material with a fork."],
  ["equality fork", "fork", "Find the move that saves the game."],
  ["advantage constructor", "constructor", "Find the best move."],
]) {
  test(`${themes}, with "${chosen}" chosen, asks: ${goal}`, () => {
    assert.equal(goalOf(themes.split(" "), chosen), goal);
  });
}
