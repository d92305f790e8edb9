// Goes through a game with the engine, scores each position, and marks the mistakes.

import { SLIPS } from "./nags.js";
import { chances, forSide, mateIn } from "./score.js";
import { after, ending, lineFrom, PASS } from "./tree.js";

const LIMIT = "depth 12";
const BETTER_PLIES = 6;
const LAST_MOVE_NAG = 6;

/** The score where there is nothing left to search for, or null. */
export function finalScore(node) {
  const reason = ending(node);
  if (reason === "checkmate") return forSide(node.turn, mateIn(0));
  return reason === "stalemate" || reason === "insufficient_material" ? 0 : null;
}

/** `best` is the engine's line from the position before `node`. */
function judge(node, best) {
  const { parent, move, nags } = node;
  const loss = forSide(parent.turn, chances(parent.score) - chances(node.score));
  const slip = SLIPS.find((each) => loss >= each.loss);
  const judged = nags.some((nag) => nag <= LAST_MOVE_NAG); // The annotator's own mark stands.
  if (!slip || judged || move.lan === best[0] || move.san === PASS) return;
  nags.unshift(slip.nag);
  best.slice(0, BETTER_PLIES).reduce((each, uci) => after(each, uci), parent);
  const name = slip.name[0].toUpperCase() + slip.name.slice(1);
  node.comment = `${name}. ${after(parent, best[0]).move.san} was best. ${node.comment}`.trim();
}

/** Calls `onStep` with the share that is done. Resolves with whether it was left to finish. */
export async function review(engine, root, onStep) {
  // Backwards, so that the engine remembers what each move led to.
  const nodes = lineFrom(root).reverse();
  for (const [index, node] of nodes.entries()) {
    const final = finalScore(node);
    const lines = final === null ? await engine.search(node, LIMIT) : [];
    if (!lines) return false;
    node.score = final ?? lines[0].score;
    if (index > 0 && final === null) judge(nodes[index - 1], lines[0].moves);
    onStep((index + 1) / nodes.length);
  }
  return true;
}
