// Defines what each calculator asks the server, and how it lays out the answer and the working.

import { el, pageData } from "../../web/dom.js";
import { ask } from "./api.js";
import { curve } from "./curve.js";
import { change, fixed, halves, notes, short, signed, steps, table, tiles } from "./figures.js";

const RULES = pageData("calculator-rules");
const OUTCOMES = ["Win", "Draw", "Loss"];
const EXPECTED_SCORE_DECIMALS = { formula: 3, fide: 2, fide_rapid: 2 };

const sum = (k, score, expected, places) =>
  `${k} × (${halves(score)} − ${fixed(expected, places)})`;
const moved = (from, to) => [`${from} → `, el("strong", {}, to)];

async function chessdada(question, signal) {
  const { k, provisional, expected, outcomes } = await ask("chessdada/working", question, signal);
  const drawn = await ask("curve", question, signal);
  const tile = (each, n) => [
    OUTCOMES[n],
    change(each.change, 0),
    moved(question.rating, each.new_rating),
  ];
  const step = (each, n) => [
    OUTCOMES[n],
    `${sum(k, each.score, expected, EXPECTED_SCORE_DECIMALS.formula)} = ${signed(each.exact)}, so `,
    change(each.due, 0),
    each.due !== each.change && `, held by the floor to ${signed(each.change, 0)}`,
  ];
  return {
    summary: outcomes.map((each, n) => `${OUTCOMES[n]} ${signed(each.change, 0)}`).join(" · "),
    figures: [
      tiles(...outcomes.map(tile)),
      curve(drawn, ["formula"]),
      steps(
        ["K", `${k}, for ${provisional ? "a provisional" : "an established"} rating`],
        ...outcomes.map(step),
      ),
    ],
  };
}

async function game(question, signal) {
  const formula = await ask("game", question, signal);
  const [fide, rapid, drawn] = await Promise.all([
    ask("game", { ...question, method: "fide" }, signal),
    ask("game", { ...question, method: "fide_rapid" }, signal),
    ask("curve", question, signal),
  ]);
  const tile = (row, n) => [
    `K = ${row.k}`,
    change(row.change),
    moved(question.rating, row.new_rating),
    el(
      "span",
      { class: "official" },
      el("span", {}, "FIDE ", change(fide.rows[n].change)),
      el("span", {}, " → ", el("strong", {}, fide.rows[n].new_rating)),
    ),
    formula.k_reason ?? RULES.whoHas[row.k] ?? "",
  ];
  const byK = ({ rows }) => rows.map((row) => `K ${row.k}: ${signed(row.change)}`).join(" · ");
  const rapidDiffers = byK(rapid) !== byK(fide);
  return {
    summary: byK(formula),
    figures: [
      tiles(...formula.rows.map(tile)),
      curve(drawn, ["formula", "fide"]),
      steps(
        [
          "Formula",
          sum("K", formula.score, formula.expected, EXPECTED_SCORE_DECIMALS.formula),
          gap(formula),
        ],
        ["FIDE", sum("K", fide.score, fide.expected, EXPECTED_SCORE_DECIMALS.fide), gap(fide)],
        rapidDiffers && ["Rapid and blitz", `${byK(rapid)}. ${rapid.notes.join(" ")}`],
      ),
      notes(...fide.notes),
    ],
  };
}

function gap(rated) {
  return `, for a gap of ${signed(rated.gap, 0)}`;
}

async function tournament(question, signal) {
  const rated = await ask("tournament", question, signal);
  const { k, score, expected, rows, new_rating } = rated;
  const places = EXPECTED_SCORE_DECIMALS[question.method];
  const row = (each, n) => [
    n + 1,
    each.opponent,
    question.sequential ? each.rating : signed(each.gap, 0),
    halves(each.score),
    fixed(each.expected, places),
    change(each.change),
  ];
  const heads = [
    "#",
    "Opponent",
    question.sequential ? "You" : "Gap",
    "Score",
    "Expected",
    "Change",
  ];
  const total = ["All", "", "", halves(score), fixed(expected, places), change(rated.change)];
  const rounding = question.sequential ? "and rounded game by game" : "rounded to";
  return {
    summary: `${question.rating} → ${new_rating} (${signed(rated.change)})`,
    figures: [
      tiles(
        ["New rating", new_rating, `from ${question.rating}`],
        ["Change", change(rated.change), `with K = ${k}`],
        ["Performance", rated.performance, `${halves(score)} out of ${rows.length}`],
      ),
      notes(rated.k_reason, ...rated.notes),
      table(heads, rows.map(row), total),
      steps(
        [
          "Change",
          `${sum(k, score, expected, places)} = ${signed(rated.change, 2)}, ${rounding} `,
          change(rated.rounded_change, 0),
        ],
        ["Performance", `${plusDp(rated.average_opponent, rated)}, for ${percent(rated.p)}`],
      ),
    ],
  };
}

function plusDp(average, { dp }) {
  return `An average of ${short(average)} ${dp < 0 ? "−" : "+"} ${Math.abs(dp)}`;
}

function percent(p) {
  return `a score of ${p.toLocaleString("en", { style: "percent" })}`;
}

async function initial(question, signal) {
  const first = await ask("initial", question, signal);
  const { adjusted_average, adjusted_score, adjusted_games, rating, publishable } = first;
  const { addedDraws, addedOpponent } = RULES;
  const total = `${question.games} × ${question.average_opponent} + ${addedDraws} × ${addedOpponent}`;
  return {
    summary: `First rating ${rating}${publishable ? "" : ", not yet publishable"}`,
    figures: [
      tiles([
        "First rating",
        rating,
        publishable ? "FIDE would publish it" : "Not publishable yet",
      ]),
      notes(...first.notes),
      steps(
        [
          "Adjusted",
          `${halves(adjusted_score)} out of ${adjusted_games},`,
          ` once FIDE adds ${addedDraws} draws against ${addedOpponent}`,
        ],
        ["Average", `(${total}) ÷ ${adjusted_games} = ${short(adjusted_average)}`],
        ["p", `${halves(adjusted_score)} ÷ ${adjusted_games} = ${fixed(first.p, 2)}`],
        ["dp", `${signed(first.dp, 0)}, from FIDE’s table for that p`],
        ["Rating", plusDp(adjusted_average, first)],
      ),
    ],
  };
}

async function uschess(question, signal) {
  const rated = await ask("uschess", question, signal);
  const { k, score, expected, bonus, games } = rated;
  const [effective, rounded] = [short(rated.effective_games), fixed(rated.new_rating, 0)];
  const result = fixed(rated.new_rating, 2);
  const standard = () => [
    ["K", `${RULES.kScale} ÷ (${effective} + ${games}) = ${short(k)}`],
    ["Bonus", bonus ? `${short(bonus)}, for scoring well above what was expected` : "None"],
    [
      "Rating",
      `${question.rating} + ${sum(short(k), score, expected, EXPECTED_SCORE_DECIMALS.formula)}`,
      `${bonus ? ` + ${short(bonus)}` : ""} gives ${result}`,
    ],
  ];
  const special = [
    ["Rating", `${result}, at which your earlier games and these would go just as expected`],
  ];
  return {
    summary: `${question.rating} → about ${rounded} (${signed(rated.change)})`,
    figures: [
      tiles(
        ["Estimate", rounded, `from ${question.rating}`],
        ["Change", change(rated.change), `${rated.formula} formula`],
        ["Score", halves(score), `${fixed(expected, 2)} expected`],
      ),
      steps(
        ["Weight", `Your old rating counts as ${effective} effective games`],
        ...(k === null ? special : standard()),
      ),
      notes(...rated.notes),
    ],
  };
}

/**
 * Maps each calculator's name to a function that asks the server a question. It resolves with a
 * one-line `summary` and the `figures` to show.
 */
export const ANSWERS = { chessdada, game, tournament, initial, uschess };
