// Renders a game's list of moves. Clicking a move shows its position.

import { el, keyedList } from "../web/dom.js";
import { currentMoveMarker } from "./current-move.js";

/** Returns a function that draws a `Line` into `list`, and highlights the given ply. */
export function moveList(list, goTo) {
  const mark = currentMoveMarker(list);
  const draw = keyedList(list, ({ number, sans }) =>
    el(
      "li",
      {},
      el("span", { class: "number" }, number),
      sans.map((san, side) => {
        const ply = number * 2 - 1 + side;
        // The arrow keys walk the moves, so a hundred tab stops would only be in the way.
        return el("button", { "data-ply": ply, tabindex: -1, click: () => goTo(ply) }, san);
      }),
    ),
  );

  return (line, ply) => {
    const sans = line.positions.slice(1).map(({ move }) => move.san);
    const rows = Array.from({ length: Math.ceil(sans.length / 2) }, (_, index) => ({
      number: index + 1,
      sans: sans.slice(index * 2, index * 2 + 2),
    }));
    draw(rows);
    mark(list.querySelector(`[data-ply="${ply}"]`));
  };
}
