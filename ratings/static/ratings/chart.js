// Draws a player's rating over the colours of the bands. Points are evenly spaced and not placed by
// date, since a club plays in bursts.

import uPlot from "../vendor/uplot.js";
import { byId, pageData } from "../web/dom.js";
import { gettext, LOCALE } from "../web/words.js";

const { points: rows, bands } = pageData("chart-data");
const points = rows.map(([day, rating, kind, provisional]) => ({
  day: new Date(day),
  rating,
  kind,
  provisional,
}));
const box = byId("chart");
const reading = byId("chart-reading");
const caption = reading.textContent;

const KINDS = {
  start: gettext("at the start"),
  game: gettext("after a game"),
  adjustment: gettext("adjusted by an admin"),
  undo: gettext("after an adjustment was undone"),
  opening: gettext("imported from another list"),
  void: gettext("after a game was voided"),
  refund: gettext("after points were refunded"),
};

const cssVariable = (name) => getComputedStyle(box).getPropertyValue(`--${name}`);
const date = (day, year) =>
  day.toLocaleDateString(LOCALE, { day: "numeric", month: "short", year, timeZone: "UTC" });

/**
 * Returns the ratings for the provisional or the established part of the line, with null elsewhere.
 * Each segment takes its style from the point at which it starts.
 */
function ratingSeries(provisional) {
  return points.map((point, index) =>
    [point, points[index - 1]].some((end) => end?.provisional === provisional)
      ? point.rating
      : null,
  );
}

function paintBands(plot) {
  const { left, top, width, height } = plot.bbox;
  const y = (rating) => Math.min(top + height, Math.max(top, plot.valToPos(rating, "y", true)));
  plot.ctx.save();
  plot.ctx.globalAlpha = 0.07;
  bands.forEach(([name, lowest], index) => {
    const from = bands[index + 1] ? y(bands[index + 1][1]) : top;
    plot.ctx.fillStyle = cssVariable(name);
    plot.ctx.fillRect(left, from, width, (index ? y(lowest) : top + height) - from);
  });
  plot.ctx.restore();
}

/** Describes the point under the cursor in the caption. */
function showReading({ cursor }) {
  const point = points[cursor.idx];
  reading.textContent = point
    ? `${date(point.day, "numeric")}: ${point.rating}${point.provisional ? "?" : ""}, ${KINDS[point.kind]}`
    : caption;
}

function dayLabels(_, ticks) {
  const labels = ticks.map((tick) => (points[tick] ? date(points[tick].day) : ""));
  return labels.map((label, index) => (label === labels[index - 1] ? "" : label));
}

const ink = () => cssVariable("ink");
const axis = {
  stroke: () => cssVariable("muted"),
  font: `12px ${cssVariable("sans")}`,
  ticks: { show: false },
};
const line = { stroke: ink, width: 2, points: { show: points.length === 1 } };
const size = () => ({ width: box.clientWidth, height: box.clientHeight });

const plot = new uPlot(
  {
    ...size(),
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: [0, Math.max(1, points.length - 1)] },
      y: { range: (_, min, max) => [min - 25, max + 25] },
    },
    axes: [
      {
        ...axis,
        size: 30,
        space: 80,
        grid: { show: false },
        incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500],
        values: dayLabels,
      },
      {
        ...axis,
        size: 46,
        grid: { stroke: () => cssVariable("line"), width: 1 },
        values: (_, ticks) => ticks.map(String),
      },
    ],
    series: [
      {},
      { ...line, dash: [4 * devicePixelRatio, 3 * devicePixelRatio] },
      line,
      {
        stroke: ink,
        paths: () => null,
        points: { show: true, size: 9, width: 2, fill: () => cssVariable("card") },
      },
    ],
    hooks: { drawClear: [paintBands], setCursor: [showReading] },
  },
  [
    points.map((_, index) => index),
    ratingSeries(true),
    ratingSeries(false),
    points.map(({ kind, rating }) => (["start", "opening", "game"].includes(kind) ? null : rating)),
  ],
  box,
);

new ResizeObserver(() => plot.setSize(size())).observe(box);
document.addEventListener("preferences-changed", () => plot.redraw()); // The admin has none.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
