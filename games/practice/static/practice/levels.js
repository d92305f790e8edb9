// Defines the computer's eight levels. A weaker level searches less deeply, and more often picks a
// worse move.

import { gettext, pgettext } from "../web/words.js";
import { forSide, movesToMate } from "./score.js";

// A move that is `slack` hundredths of a pawn worse than another is e times less likely.
export const LEVELS = [
  {
    name: gettext("First steps"),
    about: gettext("It often gives pieces away."),
    limit: "depth 1",
    width: 40,
    slack: 400,
  },
  {
    name: gettext("Beginner"),
    about: gettext("It sometimes makes big mistakes."),
    limit: "depth 1",
    width: 22,
    slack: 205,
  },
  {
    name: gettext("Improver"),
    about: gettext("It notices unprotected pieces."),
    limit: "depth 1",
    width: 13,
    slack: 110,
  },
  {
    name: pgettext("level", "Casual"),
    about: gettext("It sees simple tactics."),
    limit: "depth 2",
    width: 10,
    slack: 70,
  },
  {
    name: gettext("Club player"),
    about: gettext("It makes small mistakes."),
    limit: "depth 4",
    width: 7,
    slack: 46,
  },
  {
    name: gettext("Club champion"),
    about: gettext("It punishes your mistakes."),
    limit: "depth 5",
    width: 4,
    slack: 24,
  },
  {
    name: gettext("Master"),
    about: gettext("It hardly ever makes a mistake."),
    limit: "depth 8",
    width: 1,
    slack: 1,
  },
  {
    name: gettext("Full strength"),
    about: gettext("It plays as well as it can."),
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
