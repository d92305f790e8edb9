// What the practice pages share: the board with its keys and sounds, and closing for a real game.

import { Board } from "../games/board.js";
import { currentGame } from "../games/current-game.js";
import { moveField, steppingKeys } from "../games/keyboard.js";
import { muteButton, soundOf } from "../games/sounds.js";
import { spokenMove, spokenPosition } from "../games/speech.js";
import { announce } from "../web/announcer.js";
import { byId, pageData, setText } from "../web/dom.js";
import { browserStorage } from "../web/storage.js";
import { legalMoves, lineFrom, pathTo } from "./tree.js";

export const setup = pageData("setup");

/** Computers get shared, so each player has a shelf of their own. */
export function remembered(name) {
  const key = `${name} ${setup.player ?? "visitor"}`;
  return { get: () => browserStorage.get(key), set: (value) => browserStorage.set(key, value) };
}

export function sayMove(node) {
  soundOf(node);
  announce(spokenMove(node.move));
}

export function showStatus(headline, detail, look = "") {
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  byId("headline").className = look;
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The server refuses these pages during a game. This closes one that was open already. */
function closeDuringGames(onClose) {
  currentGame.opensWhileHidden = true;
  currentGame.onUpdate(() => {
    if (currentGame.id) {
      byId("closed").hidden = false;
      for (const part of document.querySelectorAll("main > :not(#closed), dialog"))
        part.hidden = true;
      onClose();
    } else if (!byId("closed").hidden) {
      location.reload();
    }
  });
}

/** `words` are the commands that can be typed. Returns the `board`, and `show` to draw a node. */
export function desk({ onMove, goTo, words = {}, onFlip = () => {}, onClose = () => {} }) {
  const board = new Board(byId("board"), "white", onMove);
  let shown = null;
  let legal = [];

  function flip() {
    board.flip();
    onFlip();
  }

  steppingKeys({
    first: () => goTo(pathTo(shown)[0]),
    previous: () => shown.parent && goTo(shown.parent),
    next: () => shown.children[0] && goTo(shown.children[0]),
    last: () => goTo(lineFrom(shown).at(-1)),
    flip,
  });
  const commands = { ...words, flip, board: () => spokenPosition(shown.fen) };
  moveField(() => (legal.length ? legal : null), onMove, commands);
  muteButton(byId("mute"));
  closeDuringGames(onClose);

  /** `color` may move or premove, if it is given. */
  function show(node, color) {
    shown = node;
    legal = color === node.turn ? legalMoves(node) : [];
    board.show(node, color, legal);
    byId("first").disabled = byId("previous").disabled = !node.parent;
    byId("next").disabled = byId("last").disabled = !node.children.length;
  }

  return { board, show };
}
