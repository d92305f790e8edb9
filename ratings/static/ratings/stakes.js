// What a game is worth to each player, and afterwards the arithmetic. The server does the sums.

import { shownRating } from "../players/name.js";
import { el, fill } from "../site/dom.js";

const SCORES = { "1-0": ["1", "0"], "0-1": ["0", "1"], "1/2-1/2": ["½", "½"] };
const COLORS = ["white", "black"];

export function points(change) {
  const text = change === 0 ? "0" : `${change > 0 ? "+" : "−"}${Math.abs(change)}`;
  return el("span", { class: change > 0 ? "gain" : change < 0 && "loss" }, text);
}

export function showStakes(element, game, stakes) {
  const settled = stakes.white.change !== null && game.result;
  fill(element, settled ? arithmetic(game, stakes) : prospects(game, stakes));
}

function prospects(game, stakes) {
  const heads = ["At stake", "Win", "Draw", "Loss"].map((text) => el("th", { scope: "col" }, text));
  const rows = COLORS.map((color) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, game[color].name),
      ["win", "draw", "loss"].map((outcome) => el("td", {}, points(stakes[color][outcome]))),
    ),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
}

function arithmetic(game, stakes) {
  return COLORS.map((color, side) => {
    const { k, expected, change, after, provisional_after, due } = stakes[color];
    const sum = `K ${k} × (score ${SCORES[game.result][side]} − expected ${expected.toFixed(3)}) = `;
    return el(
      "div",
      { class: "working" },
      el("span", { class: "name" }, game[color].name),
      el(
        "span",
        {},
        `${shownRating(after - change, game[color].provisional)} → `,
        el("strong", {}, shownRating(after, provisional_after)),
      ),
      el(
        "small",
        {},
        sum,
        points(due),
        due !== change && [", held by the floor to ", points(change)],
      ),
    );
  });
}
