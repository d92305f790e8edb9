// Builds the parts of a calculator's answer. They format the server's numbers, and calculate
// nothing.

import { el } from "../../web/dom.js";
import { LOCALE } from "../../web/words.js";

/**
 * Formats a number. Unlike `toFixed`, this rounds 0.85 as it is written, and never gives `-0.0`.
 */
function format(number, options) {
  return number.toLocaleString(LOCALE, { useGrouping: false, ...options }).replace("-", "−");
}

export function fixed(number, places, signDisplay = "negative") {
  return format(number, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    signDisplay,
  });
}

export const signed = (number, places = 1) => fixed(number, places, "exceptZero");
export const short = (number) => format(number, { maximumFractionDigits: 2 });
export const halves = (score) => String(score).replace(/^0?(\d*)\.5$/, "$1½");

/** Shows a rating change with its sign, coloured as a gain or a loss. */
export function change(number, places = 1) {
  const text = signed(number, places);
  return el("span", { class: { "+": "gain", "−": "loss" }[text[0]] }, text);
}

/** Builds a row of headline figures. Each tile is `[heading, figure, ...lines]`. */
export function tiles(...all) {
  const tile = ([heading, figure, ...lines]) =>
    el(
      "div",
      {},
      el("dt", {}, heading),
      el("dd", { class: "figure" }, figure),
      lines.map((line) => el("dd", {}, line)),
    );
  return el("dl", { class: "tiles" }, all.map(tile));
}

/** Builds the steps of a calculation. Each step is `[name, ...working]`. */
export function steps(...all) {
  const step = ([name, ...working]) => [el("dt", {}, name), el("dd", {}, working)];
  return el("dl", { class: "facts" }, all.filter(Boolean).map(step));
}

export function table(heads, rows, total) {
  const line = ([first, ...rest]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, first),
      rest.map((cell) => el("td", {}, cell)),
    );
  const head = heads.map((text) => el("th", { scope: "col" }, text));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, rows.map(line)),
    el("tfoot", {}, line(total)),
  );
}

/** Builds a list of the notes that are not empty, or returns false if there are none. */
export function notes(...all) {
  const items = all.filter(Boolean).map((text) => el("li", {}, text));
  return items.length > 0 && el("ul", { class: "notes" }, items);
}
