// Lists a tree's moves: the main line in columns, with its comments and variations in between.

import { currentMoveMarker } from "../games/current-move.js";
import { shownMove } from "../games/shown-move.js";
import { onPreferencesChange } from "../players/preferences.js";
import { el, fill } from "../web/dom.js";
import { mistakeOf, signsOf } from "./nags.js";
import { shownComment } from "./review-comment.js";
import { lineFrom, numberOf } from "./tree.js";

/** Returns a view with `draw(root)` to render a tree and `mark(node)` to highlight a move. */
export function treeList(list, goTo) {
  const markButton = currentMoveMarker(list);
  let buttons = new Map();
  let [drawn, marked] = [null, null];

  function button(node, number) {
    const attributes = { class: mistakeOf(node)?.name, tabindex: -1, click: () => goTo(node) };
    const move = shownMove(node.move.san) + signsOf(node);
    const text = number ? `${numberOf(node)} ${move}` : move;
    buttons.set(node, el("button", attributes, text));
    return buttons.get(node);
  }

  const words = (text) => text !== "" && el("bdi", { class: "comment" }, shownComment(text));

  function variationsOf(node) {
    const [main, ...others] = node.parent.children;
    return main === node ? others.map(variation) : [];
  }

  function variation(first) {
    let interrupted = true;
    const parts = lineFrom(first).map((node) => {
      const move = button(node, interrupted || node.ply % 2);
      const inner = variationsOf(node);
      interrupted = node.comment !== "" || inner.length > 0;
      return [words(node.preface), move, words(node.comment), ...inner];
    });
    return el("div", { class: "variation" }, parts);
  }

  function* rows(root) {
    if (root.comment) yield el("li", { class: "note" }, words(root.comment));
    let row = null;
    for (const node of lineFrom(root).slice(1)) {
      if (!row) {
        row = el("li", {}, el("span", { class: "number" }, Math.ceil(node.ply / 2)));
        if (node.ply % 2 === 0) row.append(el("span", { class: "number" }, "…"));
        yield row;
      }
      row.append(button(node, false));
      const notes = [words(node.preface), words(node.comment), ...variationsOf(node)].filter(
        Boolean,
      );
      if (notes.length) yield el("li", { class: "note" }, notes);
      if (notes.length || node.ply % 2 === 0) row = null;
    }
  }

  function draw(root) {
    [drawn, buttons] = [root, new Map()];
    fill(list, [...rows(root)]);
  }

  function mark(node) {
    marked = node;
    markButton(buttons.get(node));
  }

  onPreferencesChange(() => {
    if (drawn) draw(drawn);
    mark(marked);
  });
  return { draw, mark };
}
