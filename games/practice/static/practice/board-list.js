// Lists the analysis boards that the player has worked on, so that each can be opened or removed.

import { ask } from "../web/dialog.js";
import { byId, el, fill } from "../web/dom.js";
import { gettext, LOCALE } from "../web/words.js";
import { remove } from "./analysis-store.js";
import { isWorkedOn, keptBoards, keyOf, watchBoards } from "./kept-boards.js";

const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

/**
 * Wires up the list, and returns a function that draws it. `inHand` returns the board that is open,
 * which is left out, and `onOpen` is given the one that the player chooses.
 */
export function boardList(inHand, onOpen) {
  async function confirmRemoval(board, title) {
    const why = el(
      "p",
      {},
      gettext("Your comments and variations on “%(title)s” will be deleted.", { title }),
    );
    if (await ask(gettext("Remove this board?"), why, { yes: [gettext("Remove it"), "danger"] }))
      remove(board);
    draw();
  }

  function row(board) {
    const { title = gettext("An earlier board"), changedAt } = board;
    const open = el("button", { class: "quiet", click: () => onOpen(board) }, title);
    const when = changedAt && el("small", {}, new Date(changedAt).toLocaleString(LOCALE, WHEN));
    const click = () => confirmRemoval(board, title);
    const drop = el(
      "button",
      { class: "small", "aria-label": gettext("Remove %(title)s", { title }), click },
      gettext("Remove"),
    );
    return el("li", {}, el("div", {}, open, when), drop);
  }

  function draw() {
    const key = keyOf(inHand());
    const others = keptBoards().filter((board) => isWorkedOn(board) && keyOf(board) !== key);
    fill(byId("boards"), others.map(row)).closest("section").hidden = others.length === 0;
  }

  watchBoards(draw);
  return draw;
}
