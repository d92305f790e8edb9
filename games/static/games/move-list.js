// Renders a game's list of moves. Clicking a move shows its position.

import { el, keyedList } from "../web/dom.js";
import { currentMoveMarker } from "./current-move.js";
import { shownMove } from "./shown-move.js";

/** Returns a function that draws a `Line` into `list`, and highlights the given ply. */
export function moveList(list, goTo) {
  const mark = currentMoveMarker(list);
  // The arrow keys walk the moves, so a hundred tab stops would only be in the way.
  const button = ({ ply, san }) =>
    el("button", { "data-ply": ply, tabindex: -1, click: () => goTo(ply) }, san);
  const draw = keyedList(list, ({ number, white, black }) =>
    el(
      "li",
      {},
      el("span", { class: "number" }, number),
      white ? button(white) : el("span", { class: "number" }, "…"),
      black && button(black),
    ),
  );

  return ({ positions }, ply) => {
    const rows = new Map();
    positions.slice(1).forEach(({ move }, index) => {
      const san = shownMove(move.san);
      const { number, turn } = positions[index];
      rows.set(number, { ...rows.get(number), number, [turn]: { ply: index + 1, san } });
    });
    draw([...rows.values()]);
    mark(list.querySelector(`[data-ply="${ply}"]`));
  };
}
