// Goes through a game with the engine, scores each position, and marks the mistakes.

import { MISTAKE_KINDS } from "./nags.js";
import { reviewComment } from "./review-comment.js";
import { chancesLost, forSide, mateIn } from "./score.js";
import { after, ending, lineFrom, PASS } from "./tree.js";

export const SEARCH_LIMIT = "depth 12";
const BETTER_LINE_PLIES = 6;
const MAX_MOVE_QUALITY_NAG = 6;

/** Returns the score of a mate, a stalemate or insufficient material, and otherwise null. */
export function finalScore(node) {
  const reason = ending(node);
  if (reason === "checkmate") return forSide(node.turn, mateIn(0));
  return reason === "stalemate" || reason === "insufficient_material" ? 0 : null;
}

/**
 * Marks the move that led to `node` if it was a mistake, and adds a better line as a variation.
 * `best` is the engine's line from the position before it.
 */
function markIfMistake(node, best) {
  const { parent, move, nags } = node;
  const loss = chancesLost(parent.turn, parent.score, node.score);
  const mistake = MISTAKE_KINDS.find((each) => loss >= each.loss);
  const judged = nags.some((nag) => nag <= MAX_MOVE_QUALITY_NAG); // The annotator's own mark stands.
  if (!mistake || judged || move.lan === best[0] || move.san === PASS) return;
  nags.unshift(mistake.nag);
  best.slice(0, BETTER_LINE_PLIES).reduce((each, uci) => after(each, uci), parent);
  node.comment =
    `${reviewComment(mistake, after(parent, best[0]).move.san)} ${node.comment}`.trim();
}

/**
 * Scores the main line and marks its mistakes, from the ply `from` back to the start. After each
 * position it calls `onStep` with the fraction that is done and the next ply. Resolves with false if
 * it was stopped early.
 */
export async function review(engine, root, from, onStep) {
  engine.reset(); // A search that was cut short must have no bearing on the marks.
  // Go backwards, so that the engine remembers what each move led to.
  const nodes = lineFrom(root).reverse();
  for (const [index, node] of nodes.entries()) {
    const final = finalScore(node);
    node.score = final ?? node.score;
    if (node.ply > from) continue;
    if (final === null) {
      const lines = await engine.search(node, SEARCH_LIMIT);
      if (!lines) return false;
      node.score = lines[0].score;
      const next = nodes[index - 1];
      if (next && next.score !== null) markIfMistake(next, lines[0].moves);
    }
    onStep((index + 1) / nodes.length, node.ply - 1);
  }
  return true;
}
