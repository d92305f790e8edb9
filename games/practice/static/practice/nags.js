// PGN's numbered annotations, and the signs that stand for them.

const SIGNS = new Map([
  ...["!", "?", "!!", "??", "!?", "?!", "□"].map((sign, index) => [index + 1, sign]),
  [10, "="],
  ...["∞", "⩲", "⩱", "±", "∓", "+-", "-+"].map((sign, index) => [index + 13, sign]),
]);
const TYPED = { "+=": 14, "+/=": 14, "=+": 15, "=/+": 15, "+/-": 16, "-/+": 17 };
const NUMBERS = new Map([...Object.entries(TYPED), ...[...SIGNS].map((pair) => pair.reverse())]);

/** Worst first. `loss` is in winning chances, which run from −1 to 1. */
export const SLIPS = [
  { nag: 4, name: "blunder", plural: "Blunders", loss: 0.3 },
  { nag: 2, name: "mistake", plural: "Mistakes", loss: 0.2 },
  { nag: 6, name: "inaccuracy", plural: "Inaccuracies", loss: 0.1 },
];

export function nagOf(text) {
  return /^\$\d{1,3}$/.test(text) ? Number(text.slice(1)) : NUMBERS.get(text);
}

export function signsOf({ nags }) {
  return nags.map((nag) => (nag > 6 ? " " : "") + (SIGNS.get(nag) ?? "")).join("");
}

export function slipOf({ nags }) {
  return SLIPS.find(({ nag }) => nags.includes(nag));
}
