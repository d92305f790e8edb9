// Shows what a game is worth to each player, and afterwards why their ratings changed. The server
// calculates and words both.

import { bandLabel, shownRating } from "../players/name.js";
import { nameElement } from "../players/shown-names.js";
import { el, fill } from "../web/dom.js";
import { decimal, gettext, pgettext } from "../web/words.js";

const SCORES = { "1-0": ["1", "0"], "0-1": ["0", "1"], "1/2-1/2": ["½", "½"] };
const COLORS = ["white", "black"];

/** Shows a rating change with its sign, coloured as a gain or a loss. */
export function points(change) {
  const text = change === 0 ? "0" : `${change > 0 ? "+" : "−"}${Math.abs(change)}`;
  return el("span", { class: change > 0 ? "gain" : change < 0 && "loss" }, text);
}

/** Fills `element` with the stakes, or with the arithmetic once the game has been rated. */
export function showStakes(element, game, stakes) {
  const settled = stakes.white.change !== null && game.result;
  fill(element, settled ? arithmetic(game, stakes) : stakesTable(game, stakes));
}

function stakesTable(game, stakes) {
  const heads = [
    gettext("At stake"),
    pgettext("result", "Win"),
    pgettext("result", "Draw"),
    pgettext("result", "Loss"),
  ].map((text) => el("th", { scope: "col" }, text));
  const rows = COLORS.map((color) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, nameElement(game[color].name)),
      ["win", "draw", "loss"].map((outcome) => el("td", {}, points(stakes[color][outcome]))),
    ),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
}

function arithmetic(game, stakes) {
  return COLORS.map((color, side) => {
    const { k, expected, change, after, provisional_after, due, explanation } = stakes[color];
    const values = {
      k,
      score: SCORES[game.result][side],
      expected: decimal(expected, 3),
      due: points(due),
      change: points(change),
    };
    const sum =
      due === change
        ? gettext("K %(k)s × (score %(score)s − expected %(expected)s) = %(due)s", values)
        : gettext(
            "K %(k)s × (score %(score)s − expected %(expected)s) = %(due)s. The minimum rating limits this to %(change)s.",
            values,
          );
    return el(
      "div",
      { class: "working" },
      nameElement(game[color].name, { class: "name" }),
      el(
        "span",
        {},
        `${shownRating(after - change, game[color].provisional)} → `,
        el("strong", {}, shownRating(after, provisional_after)),
      ),
      el("p", {}, explanation),
      el("small", {}, sum),
      !game.voided && milestones(game[color], stakes[color]),
    );
  });
}

/** Builds tags for a new peak, a higher band or the end of a provisional rating, if any apply. */
function milestones(player, { change, new_peak, new_band, provisional_after }) {
  const reached = [
    new_peak && gettext("New best rating"),
    new_band &&
      change > 0 && [
        el("span", { class: `dot ${new_band}` }),
        " ",
        gettext("New band: %(band)s", { band: bandLabel(new_band) }),
      ],
    player.provisional && !provisional_after && gettext("No longer provisional"),
  ];
  const tags = reached.filter(Boolean).map((text) => el("span", { class: "tag" }, text));
  return tags.length > 0 && el("span", { class: "milestones" }, tags);
}

/** Returns one player's stakes in a few words. */
export function stakesAtAGlance({ win, draw, loss }) {
  return gettext("Win %(win)s · draw %(draw)s · loss %(loss)s", {
    win: points(win),
    draw: points(draw),
    loss: points(loss),
  });
}

/** Returns a player's new rating, with its change and any milestone. */
export function ratingChange(player, stake) {
  const rating = el("strong", {}, shownRating(stake.after, stake.provisional_after));
  return [
    gettext("Your rating is now %(rating)s %(change)s", { rating, change: points(stake.change) }),
    milestones(player, stake),
  ];
}
