// Writes a game as PGN, with its variations, comments and scores.

import { movesToMate } from "./score.js";
import { lineFrom, numberOf, START } from "./tree.js";

const MAX_LINE_LENGTH = 79;
const REQUIRED_TAGS = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
};
const RESULTS = ["1-0", "0-1", "1/2-1/2"];

const braced = (text) => (text ? [`{ ${text.replaceAll("}", ")")} }`] : []);

function commentOn({ comment, commands, score }) {
  const mate = movesToMate(score);
  const value = mate === null ? (score / 100).toFixed(2) : `#${mate}`;
  const scored = score !== null && mate !== 0 && `[%eval ${value}]`;
  return braced([comment, scored, commands].filter(Boolean).join(" "));
}

/** Yields the PGN tokens of the line that starts at `first`, including its variations. */
function* wordsFrom(first) {
  let interrupted = true;
  for (const node of lineFrom(first)) {
    yield* braced(node.preface);
    if (node.ply % 2 || interrupted) yield numberOf(node).replace("…", "...");
    yield node.move.san;
    yield* node.nags.map((nag) => `$${nag}`);
    const comment = commentOn(node);
    yield* comment;
    const [main, ...others] = node.parent.children;
    const variations = main === node ? others : [];
    for (const variation of variations) yield* ["(", ...wordsFrom(variation), ")"];
    interrupted = comment.length + variations.length > 0;
  }
}

function wrapped(words) {
  const lines = [];
  for (const word of words) {
    if (lines.at(-1)?.length + word.length < MAX_LINE_LENGTH) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines.join("\n");
}

export function writeGame({ tags, root }) {
  const result = RESULTS.includes(tags.get("Result")) ? tags.get("Result") : "*";
  const all = new Map([
    ...Object.entries(REQUIRED_TAGS),
    ["Result", ""],
    ...tags,
    ["Result", result],
  ]);
  if (root.fen !== START) all.set("SetUp", "1").set("FEN", root.fen);
  const head = [...all].map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  const moves = root.children.length ? wordsFrom(root.children[0]) : [];
  return `${head.join("")}\n${wrapped([...commentOn(root), ...moves, result])}\n`;
}

/** Returns a link that opens a game in analysis. The game follows the #, so no server sees it. */
export function analysisLink(game, color, more = {}) {
  return `/analysis#${new URLSearchParams({ pgn: writeGame(game), color, ...more })}`;
}
