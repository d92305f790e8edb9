// Reads a calculator's form, as a question for the server or as parameters for a link to share.

import { ListLayout } from "./list-layout.js";
import { Rows } from "./rows.js";
import { typedNumber } from "./typed.js";

// These choose which fields are shown, and are no part of a question.
const SWITCHES = ["find_k", "entry"];

function pairsOf(controls) {
  return controls
    .filter(({ type, checked }) => checked || !["radio", "checkbox"].includes(type))
    .map(({ name, value }) => [name, value]);
}

export class Form {
  constructor(element) {
    this.element = element;
    this.controls = [...element.querySelectorAll("[name]")];
    const list = element.querySelector(".games");
    this.rows = list && new Rows(list);
    this.layout = list && new ListLayout(element.querySelector(".layout"));
    element.addEventListener("input", () => this.#showChosen());
    this.#showChosen();
  }

  /** The body of the request that the form describes. */
  get question() {
    const question = {};
    for (const { name, type, value, checked } of this.#inUse) {
      if (SWITCHES.includes(name) || (name === "k" && !value.trim())) continue;
      if (type === "checkbox") question[name] = checked;
      else if (type !== "text") question[name] = value;
      else question[name] = value.trim() ? typedNumber(value) : null;
    }
    if (this.#usesRows) question.games = this.rows.games;
    else Object.assign(question, this.layout?.chosen);
    return question;
  }

  /** The form's values, as pairs for the page's address. */
  get address() {
    const pairs = pairsOf(this.#inUse);
    if (this.#usesRows) return [...pairs, ["games", this.rows.written]];
    return [...pairs, ...Object.entries(this.layout?.chosen ?? {})];
  }

  /** The same as `address`, but also with the fields that the present choices hide. */
  get allInputs() {
    const pairs = pairsOf(this.controls);
    if (!this.rows) return pairs;
    return [...pairs, ["games", this.rows.written], ...Object.entries(this.layout.chosen)];
  }

  /** Fills the form from an address's parameters, and resets any field that they leave out. */
  set address(pairs) {
    this.element.reset();
    for (const control of this.controls.filter(({ name }) => pairs.has(name))) {
      if (["radio", "checkbox"].includes(control.type)) {
        if (control.value === pairs.get(control.name)) control.checked = true;
      } else control.value = pairs.get(control.name);
    }
    if (this.rows) [this.rows.written, this.layout.address] = [pairs.get("games") ?? "", pairs];
    this.#showChosen();
  }

  /** Switches the form from rows to a pasted list, and fills that with `text`. */
  useText(text) {
    const { entry, text: box } = this.element.elements;
    entry.value = "text";
    box.value = text;
    this.layout.reset();
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }

  get #inUse() {
    return this.controls.filter(
      (control) => !control.matches(":disabled") && (control.type !== "radio" || control.checked),
    );
  }

  get #usesRows() {
    return this.rows && !this.rows.list.closest(":disabled");
  }

  /** Shows and enables only the groups of fields whose `data-when` condition holds. */
  #showChosen() {
    const chosen = new FormData(this.element);
    for (const group of this.element.querySelectorAll("[data-when]")) {
      const [name, value] = group.dataset.when.split("=");
      group.hidden = group.disabled = (chosen.get(name) ?? "") !== value;
    }
  }
}
