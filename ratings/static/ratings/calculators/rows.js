// Manages the rows in which games are typed. There is always an empty row at the end.

import { el, fill } from "../../web/dom.js";
import { gettext, pgettext } from "../../web/words.js";
import { typedNumber } from "./typed.js";

const RESULTS = [
  ["1", "1", pgettext("result", "Win")],
  ["0.5", "½", pgettext("result", "Draw")],
  ["0", "0", pgettext("result", "Loss")],
];
const LABELS = {
  opponent: (number) => gettext("Opponent’s rating in game %(number)s", { number }),
  result: (number) => gettext("Your result in game %(number)s", { number }),
  remove: (number) => gettext("Remove game %(number)s", { number }),
};
const MIN_ROWS = 3;
let serial = 0;

export class Rows {
  constructor(list) {
    this.list = list;
    list.addEventListener("input", () => this.#padAndLabel());
    this.written = "";
  }

  /** The rows that hold anything. */
  get filled() {
    return [...this.list.children].filter((row) => cells(row).some(Boolean));
  }

  /** Returns the place on the page, from 1, of the row that holds the game with this index. */
  numberOf(index) {
    return [...this.list.children].indexOf(this.filled[index]) + 1;
  }

  get games() {
    return this.filled
      .map(cells)
      .map(([opponent, score]) => ({ opponent: typedNumber(opponent), score }));
  }

  /** The rows as text for an address, such as `1580:1,1720:0.5`. */
  get written() {
    return this.filled.map((row) => cells(row).map(encodeURIComponent).join(":")).join(",");
  }

  set written(text) {
    const games = text ? text.split(",").map((game) => game.split(":").map(decoded)) : [];
    fill(
      this.list,
      games.map((game) => this.#row(...game)),
    );
    this.#padAndLabel();
  }

  /** Adds empty rows as needed, and numbers every row's labels for screen readers. */
  #padAndLabel() {
    const rows = this.list.children;
    while (rows.length < MIN_ROWS || cells(this.list.lastChild).some(Boolean)) {
      this.list.append(this.#row());
    }
    [...rows].forEach((row, index) => {
      for (const part of row.querySelectorAll("[data-label]")) {
        part.ariaLabel = LABELS[part.dataset.label](index + 1);
      }
    });
  }

  #row(opponent = "", score = "") {
    const name = `result-${serial++}`;
    const results = RESULTS.map(([value, sign, word]) =>
      el(
        "label",
        { title: word },
        el("input", { type: "radio", name, value, checked: value === score, "aria-label": word }),
        el("span", {}, sign),
      ),
    );
    const remove = () => {
      const next = row.nextSibling ?? row.previousSibling;
      row.remove();
      next.querySelector("button").focus();
      this.list.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const row = el(
      "li",
      {},
      el("input", {
        class: "opponent",
        value: opponent,
        inputmode: "numeric",
        placeholder: gettext("Opponent"),
        "data-label": "opponent",
      }),
      el("fieldset", { class: "choice", "data-label": "result" }, results),
      el("button", { type: "button", "data-label": "remove", click: remove }, "×"),
    );
    return row;
  }
}

function cells(row) {
  return [row.querySelector(".opponent").value.trim(), row.querySelector(":checked")?.value ?? ""];
}

function decoded(cell) {
  try {
    return decodeURIComponent(cell);
  } catch {
    return cell;
  }
}
