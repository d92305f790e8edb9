// Draws the expected score against each opponent's rating, with this game marked.

import { el, svg } from "../../web/dom.js";
import { gettext } from "../../web/words.js";
import { fixed } from "./figures.js";

const NAMES = { formula: gettext("Elo formula"), fide: gettext("FIDE’s table") };
const SCORES = [
  [0, "0"],
  [0.5, "½"],
  [1, "1"],
];

/**
 * Builds the figure. Its coordinates are percentages, so the lines stretch to any width while the
 * labels keep their size.
 */
export function curve({ points, ticks, game }, methods) {
  const [first, last] = [points[0].opponent, points.at(-1).opponent];
  const across = (opponent) => (100 * (opponent - first)) / (last - first);
  const down = (score) => 100 * (1 - score);
  const [x, y] = [`${across(game.opponent)}%`, `${down(game[methods[0]])}%`];
  const expected = fixed(game[methods[0]], 2);
  const onTheLeft = across(game.opponent) < 62;

  const grid = SCORES.map(([score, label]) => {
    const level = `${down(score)}%`;
    return [
      svg("line", { x1: 0, x2: "100%", y1: level, y2: level, class: "grid" }),
      svg("text", { x: -8, y: level, dy: 4, "text-anchor": "end" }, label),
    ];
  });
  const axis = ticks.map((tick) =>
    svg("text", { x: `${across(tick)}%`, y: "100%", dy: 20, "text-anchor": "middle" }, tick),
  );
  const lines = methods.map((method) => {
    const path = points.map((point) => `${across(point.opponent)},${down(point[method])}`);
    return svg("polyline", { points: path.join(" "), class: method });
  });
  // Far to the right the label would run back over the curve, so it is lifted and moved along.
  const along = `${Math.min(100, across(game.opponent) + 30)}%`;
  const label = onTheLeft ? { dx: 10, dy: -10 } : { x: along, dy: -40, "text-anchor": "end" };
  const drawing = svg(
    "svg",
    {
      role: "img",
      "aria-label": gettext("Against %(rating)s, you are expected to score %(score)s", {
        rating: game.opponent,
        score: expected,
      }),
    },
    grid,
    axis,
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines),
    svg("line", { x1: x, x2: x, y1: y, y2: "100%", class: "drop" }),
    svg("circle", { cx: x, cy: y, r: 6 }),
    svg(
      "text",
      { x, y, ...label, class: "mark" },
      gettext("%(score)s against %(rating)s", { score: expected, rating: game.opponent }),
    ),
  );
  const keys = methods.map((method) => el("span", { class: `key ${method}` }, NAMES[method]));
  const caption = el("span", {}, gettext("Your expected score, by opponent’s rating"));
  return el("figure", { class: "curve" }, el("figcaption", {}, caption, keys), drawing);
}
