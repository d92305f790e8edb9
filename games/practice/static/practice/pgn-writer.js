// Writes a game as PGN, with its variations, comments and scores.

import { isAsPlayed, resultOf } from "./result.js";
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
// These describe the recorded ending, so they go when the main line has another.
const ENDING_TAGS = ["Termination", "Reason", "WhiteRatingDiff", "BlackRatingDiff"];
// A line may break between a comment's words. It may not break inside a command, nor where the next
// line would pass for a tag or an escape.
const COMMENT_WORD = /(?:\[%[^\]]{0,60}\]|\S)+(?: (?:%|\[(?!%))\S*)*/g;

/** Returns a comment's tokens. PGN cannot escape a brace, so those inside it are full-width. */
function braced(text) {
  const words = `{ ${text.replaceAll("{", "｛").replaceAll("}", "｝")} }`.match(COMMENT_WORD);
  return text ? words : [];
}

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

export function writeGame(game) {
  const { tags, root } = game;
  const result = resultOf(game);
  const all = new Map([
    ...Object.entries(REQUIRED_TAGS),
    ["Result", ""],
    ...tags,
    ["Result", result],
  ]);
  if (!isAsPlayed(game) || result !== (tags.get("Result") ?? result)) {
    for (const name of ENDING_TAGS) all.delete(name);
  }
  if (all.has("PlyCount")) all.set("PlyCount", String(lineFrom(root).length - 1));
  if (root.fen !== START) all.set("SetUp", "1").set("FEN", root.fen);
  const head = [...all].map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  const moves = root.children.length ? wordsFrom(root.children[0]) : [];
  // Other programs would take a result such as 0-0 for a move, so only its tag has it.
  const marker = RESULTS.includes(result) ? result : "*";
  return `${head.join("")}\n${wrapped([...commentOn(root), ...moves, marker])}\n`;
}

/** Returns a link that opens a game in analysis. The game follows the #, so no server sees it. */
export function analysisLink(game, color, more = {}) {
  return `/analysis#${new URLSearchParams({ pgn: writeGame(game), color, ...more })}`;
}
