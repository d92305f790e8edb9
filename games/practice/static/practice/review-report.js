// Shows a review: the graph of who stood better, and each side's accuracy and mistakes.

import { byId, el, fill, setText, svg } from "../web/dom.js";
import { gettext, percent } from "../web/words.js";
import { MISTAKE_KINDS, mistakeOf } from "./nags.js";
import { finalScore } from "./review.js";
import { accuracy, chances, chancesLost } from "./score.js";
import { lineFrom, pathTo } from "./tree.js";

const path = (className, d) => svg("path", { class: className, d });
const scoreOf = (node) => node.score ?? (node.children.length ? null : finalScore(node));

/**
 * Returns a view with `draw(root)` to show a game's review and `mark(node)` to move its cursor.
 * `retry` is called with the mistakes that a player wants to try again.
 */
export function reviewReport(goTo, retry) {
  const graph = byId("graph");
  const cursor = path("cursor", "");
  let line = [];
  let place = 0;

  const x = (index) => (100 * index) / (line.length - 1);

  function drawGraph() {
    const points = line
      .map((node, index) => ({ node, index, score: scoreOf(node) }))
      .filter(({ score }) => score !== null)
      .map(({ node, index, score }) => ({ node, x: x(index), y: 50 - 44 * chances(score) }));
    byId("graph-box").hidden = points.length < 2;
    if (points.length < 2) return;
    const outline = points.map(({ x, y }) => `L${x} ${y}`).join("");
    const marks = points
      .filter(({ node }) => mistakeOf(node))
      .map(({ node, x, y }) => path(`mark ${mistakeOf(node).name}`, `M${x} ${y}h0`));
    const area = path("area", `M${points[0].x} 100${outline}V100Z`);
    // The graph's ground is Black's colour, so a part with no scores would pass for Black's lead.
    const band = (from, to) => `M${from} 0H${to}V100H${from}Z`;
    const unscored = path("unscored", band(0, points[0].x) + band(points.at(-1).x, 100));
    fill(graph, unscored, area, path("level", "M0 50H100"), cursor, marks);
  }

  /** Builds the cell that counts one side's mistakes of a kind. Each click goes to the next one. */
  function counter(kind, color) {
    const found = line.filter((node) => mistakeOf(node) === kind && node.parent?.turn === color);
    const click = () => goTo(found.find((node) => line.indexOf(node) > place) ?? found[0]);
    const values = { mistakes: kind.plural, count: found.length };
    // Translators: The first placeholder is the heading “Blunders”, “Mistakes” or “Inaccuracies”.
    const label =
      color === "white"
        ? gettext("%(mistakes)s by White: %(count)s", values)
        : gettext("%(mistakes)s by Black: %(count)s", values);
    const button = el("button", { class: "small", "aria-label": label, click }, found.length);
    return el("td", {}, found.length ? button : "0");
  }

  const movesOf = (color) => line.filter((node) => node.parent?.turn === color);

  function accuracyCell(color) {
    const scores = movesOf(color).map((node) => [scoreOf(node.parent), scoreOf(node)]);
    const isKnown = scores.length > 0 && !scores.flat().includes(null);
    const outOf100 = isKnown && accuracy(scores.map((pair) => chancesLost(color, ...pair)));
    return el("td", {}, isKnown ? el("strong", {}, percent(outOf100 / 100)) : "–");
  }

  function retryCell(color) {
    const mistakes = movesOf(color).filter(mistakeOf);
    const label =
      color === "white" ? gettext("Retry White’s mistakes") : gettext("Retry Black’s mistakes");
    const button = { class: "small", "aria-label": label };
    const click = () => retry(mistakes);
    return el(
      "td",
      {},
      mistakes.length > 0 && el("button", { ...button, click }, gettext("Retry")),
    );
  }

  function drawCounts() {
    const row = (label, cell) =>
      el("tr", {}, el("th", { scope: "row" }, label), ["white", "black"].map(cell));
    const rows = MISTAKE_KINDS.map((kind) =>
      el(
        "tr",
        {},
        el("th", { scope: "row", class: kind.name }, kind.plural),
        ["white", "black"].map((color) => counter(kind, color)),
      ),
    );
    const retries = line.some(mistakeOf) && row(gettext("Do better"), retryCell);
    fill(byId("slips").tBodies[0], row(gettext("Accuracy"), accuracyCell), rows, retries);
    const scored = line.slice(1).filter((node) => scoreOf(node) !== null).length;
    const partial = scored < line.length - 1;
    setText(
      byId("partial"),
      partial
        ? gettext("Based on only %(scored)s of %(total)s half-moves", {
            scored,
            total: line.length - 1,
          })
        : "",
    );
    byId("slips").hidden = byId("graph-box").hidden;
  }

  graph.onpointerdown = graph.onpointermove = ({ clientX, buttons }) => {
    const { left, width } = graph.getBoundingClientRect();
    const node = line[Math.round(((clientX - left) / width) * (line.length - 1))];
    if (buttons === 1 && node) goTo(node);
  };

  return {
    draw(root) {
      line = lineFrom(root);
      drawGraph();
      drawCounts();
    },
    /** Moves the cursor to `node`. In a variation, it stays where that left the main line. */
    mark(node) {
      place = pathTo(node).findLastIndex((each, index) => each === line[index]);
      cursor.setAttribute("d", line.length > 1 ? `M${x(place)} 0V100` : "");
    },
  };
}
