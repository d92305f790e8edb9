// Draws a rating over its bands. Points are evenly spaced, since a club plays in bursts.

import uPlot from "../vendor/uplot.js";
import { byId, pageData } from "../web/dom.js";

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
  start: "at the start",
  game: "after a game",
  adjustment: "adjusted by an admin",
  opening: "brought from elsewhere",
  void: "after a game was voided",
  refund: "after a refund",
};

const token = (name) => getComputedStyle(box).getPropertyValue(`--${name}`);
const date = (day, year) =>
  day.toLocaleDateString("en-GB", { day: "numeric", month: "short", year, timeZone: "UTC" });

/** Each step of the line takes its style from the point that it leaves. */
function stretch(provisional) {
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
  plot.ctx.globalAlpha = 0.16;
  bands.forEach(([name, lowest], index) => {
    const from = bands[index + 1] ? y(bands[index + 1][1]) : top;
    plot.ctx.fillStyle = token(name);
    plot.ctx.fillRect(left, from, width, (index ? y(lowest) : top + height) - from);
  });
  plot.ctx.restore();
}

function read({ cursor }) {
  const point = points[cursor.idx];
  reading.textContent = point
    ? `${date(point.day, "numeric")}: ${point.rating}${point.provisional ? "?" : ""}, ${KINDS[point.kind]}`
    : caption;
}

function dayLabels(_, ticks) {
  const labels = ticks.map((tick) => (points[tick] ? date(points[tick].day) : ""));
  return labels.map((label, index) => (label === labels[index - 1] ? "" : label));
}

const ink = () => token("ink");
const axis = {
  stroke: () => token("muted"),
  font: `12px ${token("sans")}`,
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
      y: { range: (_, least, most) => [least - 25, most + 25] },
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
        grid: { stroke: () => token("card"), width: 1 },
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
        points: { show: true, size: 9, width: 2, fill: () => token("card") },
      },
    ],
    hooks: { drawClear: [paintBands], setCursor: [read] },
  },
  [
    points.map((_, index) => index),
    stretch(true),
    stretch(false),
    points.map(({ kind, rating }) => (["start", "game"].includes(kind) ? null : rating)),
  ],
  box,
);

new ResizeObserver(() => plot.setSize(size())).observe(box);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
