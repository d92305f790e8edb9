// Defines what each calculator asks the server, and how it lays out the answer and the working.

import { el, pageData } from "../../web/dom.js";
import { gettext, percent, pgettext } from "../../web/words.js";
import { ask } from "./api.js";
import { curve } from "./curve.js";
import { change, fixed, halves, notes, short, signed, steps, table, tiles } from "./figures.js";

const RULES = pageData("calculator-rules");
const OUTCOMES = [
  pgettext("result", "Win"),
  pgettext("result", "Draw"),
  pgettext("result", "Loss"),
];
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
  const step = (each, n) => {
    const exact = `${sum(k, each.score, expected, EXPECTED_SCORE_DECIMALS.formula)} = ${signed(each.exact)}`;
    const values = { sum: exact, due: change(each.due, 0), change: signed(each.change, 0) };
    return [
      OUTCOMES[n],
      each.due === each.change
        ? gettext("%(sum)s, rounded to %(due)s", values)
        : gettext(
            "%(sum)s, rounded to %(due)s. The minimum rating limits this to %(change)s.",
            values,
          ),
    ];
  };
  return {
    summary: outcomes.map((each, n) => `${OUTCOMES[n]} ${signed(each.change, 0)}`).join(" · "),
    figures: [
      tiles(...outcomes.map(tile)),
      curve(drawn, ["formula"]),
      steps(
        [
          "K",
          provisional
            ? gettext("%(k)s, for a provisional rating", { k })
            : gettext("%(k)s, for an established rating", { k }),
        ],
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
        [gettext("Formula"), sumWithGap(formula, EXPECTED_SCORE_DECIMALS.formula)],
        ["FIDE", sumWithGap(fide, EXPECTED_SCORE_DECIMALS.fide)],
        rapidDiffers && [gettext("Rapid and blitz"), `${byK(rapid)}. ${rapid.notes.join(" ")}`],
      ),
      notes(...fide.notes),
    ],
  };
}

function sumWithGap({ score, expected, gap }, places) {
  return gettext("%(sum)s, for a rating difference of %(gap)s", {
    sum: sum("K", score, expected, places),
    gap: signed(gap, 0),
  });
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
    gettext("Opponent"),
    question.sequential ? gettext("You") : pgettext("between ratings, in a narrow column", "Gap"),
    gettext("Score"),
    gettext("Expected"),
    pgettext("of a rating", "Change"),
  ];
  const total = [
    gettext("Total"),
    "",
    "",
    halves(score),
    fixed(expected, places),
    change(rated.change),
  ];
  const working = {
    sum: `${sum(k, score, expected, places)} = ${signed(rated.change, 2)}`,
    due: change(rated.rounded_change, 0),
  };
  return {
    summary: `${question.rating} → ${new_rating} (${signed(rated.change)})`,
    figures: [
      tiles(
        [
          gettext("New rating"),
          new_rating,
          gettext("from %(rating)s", { rating: question.rating }),
        ],
        [pgettext("of a rating", "Change"), change(rated.change), gettext("with K = %(k)s", { k })],
        [
          gettext("Performance"),
          rated.performance,
          gettext("%(score)s out of %(games)s", { score: halves(score), games: rows.length }),
        ],
      ),
      notes(rated.k_reason, ...rated.notes),
      table(heads, rows.map(row), total),
      steps(
        [
          pgettext("of a rating", "Change"),
          question.sequential
            ? gettext("%(sum)s, or %(due)s when each game is rounded", working)
            : gettext("%(sum)s, rounded to %(due)s", working),
        ],
        [
          gettext("Performance"),
          gettext("An average of %(sum)s, for a score of %(percent)s", {
            sum: plusDp(rated.average_opponent, rated),
            percent: percent(rated.p),
          }),
        ],
      ),
    ],
  };
}

function plusDp(average, { dp }) {
  return `${short(average)} ${dp < 0 ? "−" : "+"} ${Math.abs(dp)}`;
}

async function initial(question, signal) {
  const first = await ask("initial", question, signal);
  const { adjusted_average, adjusted_score, adjusted_games, rating, publishable } = first;
  const { addedDraws, addedOpponent } = RULES;
  const total = `${question.games} × ${short(question.average_opponent)} + ${addedDraws} × ${addedOpponent}`;
  return {
    summary: publishable
      ? gettext("First rating %(rating)s", { rating })
      : gettext("First rating %(rating)s, which FIDE would not publish yet", { rating }),
    figures: [
      tiles([
        gettext("First rating"),
        rating,
        publishable ? gettext("FIDE would publish it") : gettext("FIDE would not publish it yet"),
      ]),
      notes(...first.notes),
      steps(
        [
          gettext("Adjusted"),
          gettext(
            "%(score)s out of %(games)s, after FIDE adds %(draws)s draws against %(rating)s",
            {
              score: halves(adjusted_score),
              games: adjusted_games,
              draws: addedDraws,
              rating: addedOpponent,
            },
          ),
        ],
        [gettext("Average"), `(${total}) ÷ ${adjusted_games} = ${short(adjusted_average)}`],
        ["p", `${halves(adjusted_score)} ÷ ${adjusted_games} = ${fixed(first.p, 2)}`],
        ["dp", gettext("%(dp)s, from FIDE’s table for that p", { dp: signed(first.dp, 0) })],
        [
          gettext("Rating"),
          gettext("An average of %(sum)s", { sum: plusDp(adjusted_average, first) }),
        ],
      ),
    ],
  };
}

async function uschess(question, signal) {
  const rated = await ask("uschess", question, signal);
  const { k, score, expected, bonus, games } = rated;
  const [effective, rounded] = [short(rated.effective_games), fixed(rated.new_rating, 0)];
  const result = fixed(rated.new_rating, 2);
  const terms = () => [
    question.rating,
    sum(short(k), score, expected, EXPECTED_SCORE_DECIMALS.formula),
    ...(bonus ? [short(bonus)] : []),
  ];
  const standard = () => [
    ["K", `${RULES.kScale} ÷ (${effective} + ${games}) = ${short(k)}`],
    [
      gettext("Bonus"),
      bonus
        ? gettext("%(bonus)s, for scoring much more than expected", { bonus: short(bonus) })
        : pgettext("bonus", "None"),
    ],
    [
      gettext("Rating"),
      gettext("%(sum)s gives %(rating)s", { sum: terms().join(" + "), rating: result }),
    ],
  ];
  const special = [
    [
      gettext("Rating"),
      gettext("%(rating)s, the rating at which all your results would be as expected", {
        rating: result,
      }),
    ],
  ];
  return {
    summary: gettext("%(old)s → about %(new)s (%(change)s)", {
      old: question.rating,
      new: rounded,
      change: signed(rated.change),
    }),
    figures: [
      tiles(
        [gettext("Estimate"), rounded, gettext("from %(rating)s", { rating: question.rating })],
        [
          pgettext("of a rating", "Change"),
          change(rated.change),
          rated.formula === "special" ? gettext("special formula") : gettext("standard formula"),
        ],
        [
          gettext("Score"),
          halves(score),
          gettext("%(score)s expected", { score: fixed(expected, 2) }),
        ],
      ),
      steps(
        [
          gettext("Weight"),
          gettext("Your old rating counts as %(games)s effective games", { games: effective }),
        ],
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
