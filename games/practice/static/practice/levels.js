// Defines the computer's eight levels. A weaker level searches less deeply, and more often picks a
// worse move.

import { forSide, movesToMate } from "./score.js";

// A move that is `slack` hundredths of a pawn worse than another is e times less likely.
export const LEVELS = [
  { name: "First steps", about: "Leaves pieces hanging.", limit: "depth 1", width: 40, slack: 400 },
  { name: "Beginner", about: "Blunders now and then.", limit: "depth 1", width: 22, slack: 205 },
  { name: "Improver", about: "Spots loose pieces.", limit: "depth 1", width: 13, slack: 110 },
  { name: "Casual", about: "Sees simple tactics.", limit: "depth 2", width: 10, slack: 70 },
  { name: "Club player", about: "Makes small slips.", limit: "depth 4", width: 7, slack: 46 },
  { name: "Club champion", about: "Punishes mistakes.", limit: "depth 5", width: 4, slack: 24 },
  { name: "Master", about: "Gives nothing away.", limit: "depth 8", width: 1, slack: 1 },
  {
    name: "Full strength",
    about: "Holds nothing back.",
    limit: "movetime 1500",
    width: 1,
    slack: 1,
  },
];

/** Adjusts a score so that a shorter mate is far ahead, and even a weak level finishes a game. */
function worth(score) {
  const mate = movesToMate(score);
  return mate === null ? score : score + Math.sign(score) * (50 - Math.abs(mate)) * 500;
}

/** Picks the move for a level, counted from 1. Resolves with null if the search was stopped. */
export async function chooseMove(engine, node, level, random = Math.random) {
  const { limit, width, slack } = LEVELS[level - 1];
  const lines = await engine.search(node, limit, { width });
  if (!lines) return null;
  const worths = lines.map(({ score }) => worth(forSide(node.turn, score)));
  const weights = worths.map((each) => Math.exp((each - Math.max(...worths)) / slack));
  let remaining = random() * weights.reduce((sum, weight) => sum + weight);
  const drawn = lines.find((_, index) => {
    remaining -= weights[index];
    return remaining < 0;
  });
  return (drawn ?? lines[0]).moves[0];
}
