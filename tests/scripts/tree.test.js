import assert from "node:assert/strict";
import { test } from "node:test";
import * as tree from "../practice/tree.js";

const play = (node, ucis) => ucis.split(" ").reduce(tree.after, node);
const sansFrom = (root) =>
  tree
    .lineFrom(root)
    .slice(1)
    .map(({ move }) => move.san);

test("a move that is played again leads to the same node", () => {
  const root = tree.createRoot();
  assert.equal(play(root, "e2e4 e7e5"), play(root, "e2e4 e7e5"));
  assert.equal(root.children.length, 1);
});

test("another move starts a variation, which can become the main line or be removed", () => {
  const root = tree.createRoot();
  play(root, "e2e4 e7e5");
  const variation = play(root, "e2e4 c7c5 g1f3");
  assert.equal(tree.isMainLine(variation), false);
  tree.makeMainLine(variation);
  assert.deepEqual(sansFrom(root), ["e4", "c5", "Nf3"]);
  tree.detach(variation.parent);
  assert.deepEqual(sansFrom(root), ["e4", "e5"]);
});

test("neither a preview nor an illegal move changes the tree", () => {
  const root = tree.createRoot();
  assert.deepEqual(tree.preview(root, ["d2d4", "d7d5"]).map(tree.numberOf), ["1.", "1…"]);
  assert.throws(() => tree.after(root, "e2e5"));
  assert.deepEqual(root.children, []);
  assert.equal(tree.legalMoves(root).length, 20);
});

test("a line ends at a mate, or when a position comes for the third time", () => {
  assert.equal(tree.ending(play(tree.createRoot(), "f2f3 e7e5 g2g4 d8h4")), "checkmate");
  const second = play(tree.createRoot(), "g1f3 g8f6 f3g1 f6g8");
  assert.equal(tree.ending(second), null);
  assert.equal(tree.ending(play(second, "g1f3 g8f6 f3g1 f6g8")), "repetition");
});
