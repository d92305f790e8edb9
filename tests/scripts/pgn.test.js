import assert from "node:assert/strict";
import { test } from "node:test";
import { readGame } from "../practice/pgn-reader.js";
import { scan } from "../practice/pgn-scanner.js";
import { writeGame } from "../practice/pgn-writer.js";
import { lineFrom } from "../practice/tree.js";

const read = (pgn) => [...scan(pgn)].map(readGame);
const movesOf = ({ root }) => lineFrom(root).slice(1);
const sansOf = (game) => movesOf(game).map(({ move }) => move.san);
const ANNOTATED = '[White "Ada"]\n\n1. e4! {Best. [%eval 0.3] [%clk 0:03:00]} e5 (1... c5) 1-0';

test("a game keeps its tags, its notes and its variations", () => {
  const [game] = read(ANNOTATED);
  const [{ nags, comment, score, commands, children }] = movesOf(game);
  assert.deepEqual(Object.fromEntries(game.tags), { White: "Ada", Result: "1-0" });
  assert.deepEqual([nags, comment, score, commands], [[1], "Best.", 30, "[%clk 0:03:00]"]);
  assert.deepEqual(
    children.map(({ move }) => move.san),
    ["e5", "c5"],
  );
});

test("what is written reads back the same", () => {
  const written = writeGame(read(ANNOTATED)[0]);
  assert.match(written, /Best\..*c5/s);
  assert.equal(writeGame(read(written)[0]), written);
});

test("a file may hold several games, in loose notation", () => {
  const games = read('[Round "1"]\n1. ♘f3 e7-e5 *\n\n[Round "2"]\n1. Pd4 *');
  assert.deepEqual(games.map(sansOf), [["Nf3", "e5"], ["d4"]]);
});

for (const [pgn, message] of [
  ["1. e4 e5\n2. Ke3", /^Line 2, column 4: 2\. Ke3 is not legal/],
  ["1. e4 (1. d4", /variation has no closing/],
  ["1. e4 {Unfinished", /comment has no closing/],
  ['[Variant "Atomic"]\n1. e4', /Only standard chess/],
  ['[Site "https://club.example/games/a"]\n[Termination "unterminated"]\n1. e4', /during play/],
]) {
  test(`${JSON.stringify(pgn)} is refused with its cause`, () => {
    assert.throws(() => read(pgn), { message });
  });
}
