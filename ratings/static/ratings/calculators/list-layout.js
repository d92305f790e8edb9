// Shows how the server read a pasted list, and holds the player's corrections to that.

import { el, fill, setText } from "../../web/dom.js";
import { gettext, ngettext, pgettext } from "../../web/words.js";
import { typedNumber } from "./typed.js";

const COLUMNS = { opponent_column: "opponent", score_column: "score", color_column: "color" };
const NO_COLUMN = 0;

export class ListLayout {
  /** The corrections, by their names in a question. What is not here is left to the server. */
  chosen = {};

  constructor(element) {
    this.element = element;
    element.addEventListener("input", ({ target }) =>
      this.#choose(target.dataset.choice, target.value),
    );
  }

  /** Takes the corrections from an address's parameters. */
  set address(pairs) {
    this.reset();
    for (const name of [...Object.keys(COLUMNS), "player"]) this.#choose(name, pairs.get(name));
  }

  /** Forgets the corrections, as they would not fit another list. */
  reset() {
    this.chosen = {};
    this.element.hidden = true;
  }

  /** Shows the answer of the `list` route. */
  show({ games, layout: { headings, columns, players, player } }) {
    this.element.hidden = headings.length < 2 && Object.keys(this.chosen).length === 0;
    const legend = ngettext(
      "%(count)s game was read from these columns",
      "%(count)s games were read from these columns",
      games.length,
    );
    setText(this.element.querySelector("legend"), legend);
    const options = headings.map(({ name, cells }, place) => [
      place + 1,
      [
        name || gettext("Column %(number)s", { number: place + 1 }),
        cells.filter(Boolean).join(", "),
      ].join(": "),
    ]);
    for (const [name, role] of Object.entries(COLUMNS)) {
      const none = role === "color" ? [[NO_COLUMN, pgettext("column", "None")]] : [];
      this.#fill(name, [...none, ...options], columns[role]);
    }
    const names = players.map((name) => [name, name]);
    this.#fill("player", names, player).closest("label").hidden = !players.length && !player;
  }

  #choose(name, value) {
    if (!value) delete this.chosen[name];
    else this.chosen[name] = name in COLUMNS ? typedNumber(value) : value;
  }

  /** Fills a menu with pairs of a value and a label, and selects the one that was used. */
  #fill(name, options, used) {
    const select = this.element.querySelector(`[data-choice=${name}]`);
    const all = [["", gettext("Automatic")], ...options];
    fill(
      select,
      all.map(([value, text]) => el("option", { value }, text)),
    ).value = this.chosen[name] ?? used ?? "";
    return select;
  }
}
