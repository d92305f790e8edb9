// Converts between PGN's numeric annotation glyphs (NAGs) and signs such as "!?".

import { gettext } from "../web/words.js";

const SIGNS = new Map([
  ...["!", "?", "!!", "??", "!?", "?!", "□"].map((sign, index) => [index + 1, sign]),
  [10, "="],
  ...["∞", "⩲", "⩱", "±", "∓", "+-", "-+"].map((sign, index) => [index + 13, sign]),
]);
const TYPED = { "+=": 14, "+/=": 14, "=+": 15, "=/+": 15, "+/-": 16, "-/+": 17 };
const NUMBERS = new Map([...Object.entries(TYPED), ...[...SIGNS].map((pair) => pair.reverse())]);

/** The kinds of mistake, worst first. `loss` is in winning chances, which run from −1 to 1. */
export const MISTAKE_KINDS = [
  { nag: 4, name: "blunder", label: gettext("Blunder"), plural: gettext("Blunders"), loss: 0.3 },
  { nag: 2, name: "mistake", label: gettext("Mistake"), plural: gettext("Mistakes"), loss: 0.2 },
  {
    nag: 6,
    name: "inaccuracy",
    label: gettext("Inaccuracy"),
    plural: gettext("Inaccuracies"),
    loss: 0.1,
  },
];

/** Returns the NAG for text such as "$4" or "??", or undefined if it is not one. */
export function nagOf(text) {
  return /^\$\d{1,3}$/.test(text) ? Number(text.slice(1)) : NUMBERS.get(text);
}

/** Returns a node's annotations as signs. */
export function signsOf({ nags }) {
  return nags.map((nag) => (nag > 6 ? " " : "") + (SIGNS.get(nag) ?? "")).join("");
}

/** Returns the worst kind of mistake that a node is marked with, if any. */
export function mistakeOf({ nags }) {
  return MISTAKE_KINDS.find(({ nag }) => nags.includes(nag));
}
