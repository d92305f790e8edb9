// Provides what the practice pages share: the board with its keys and sounds, and closing the page
// when a real game starts.

import { Board } from "../games/board.js";
import { currentGame } from "../games/current-game.js";
import { moveField, setUpStepping } from "../games/keyboard.js";
import { muteButton, playMoveSound } from "../games/sounds.js";
import { spokenMove, spokenPosition } from "../games/speech.js";
import { announce } from "../web/announcer.js";
import { ask } from "../web/dialog.js";
import { byId, el, pageData, setText } from "../web/dom.js";
import { PlayerStore, protectStorage } from "../web/storage.js";
import { gettext } from "../web/words.js";
import { legalMoves, lineFrom, pathTo } from "./tree.js";

export const setup = pageData("setup");

/**
 * Returns the store of the player's work on this page. `hasWork` says whether a value holds anything
 * that would be missed, and `notice` tells the player that a visitor has left such work.
 */
export function workStore(name, notice, { defaults, hasWork }) {
  const [own, visitors] = [setup.player, null].map((id) => new PlayerStore(name, id, { defaults }));
  const isOnOffer = () => !hasWork(own.get()) && hasWork(visitors.get());
  const answers = new PlayerStore("visitor's work", setup.player);

  /** Asks a player whether a visitor's work is theirs, since the computer may be shared. */
  async function offerVisitorsWork() {
    const address = location.href; // The page is about to tidy it.
    const why = el("p", {}, notice);
    const choices = { mine: [gettext("Yes"), "primary"], refused: [gettext("No")] };
    const answer = await ask(gettext("Is this your work?"), why, choices);
    if (answer?.choice !== "mine") return answers.update({ [name]: answer?.choice });
    if (isOnOffer() && own.update(visitors.get())) visitors.clear();
    history.replaceState(null, "", address);
    location.reload();
  }

  if (isOnOffer() && answers.get()[name] !== "refused") offerVisitorsWork();
  protectStorage();
  return own;
}

/** Plays the sound of the move that led to `node`, and announces it to screen readers. */
export function announceMove(node) {
  playMoveSound(node);
  announce(spokenMove(node.move));
}

export function showStatus(headline, detail, className = "") {
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  byId("headline").className = className;
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Hides the page while the player is in a live game, and reloads it afterwards. The server refuses
 * these pages during a game, so this is for one that was already open.
 */
export function closeDuringGames(onClose) {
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

/**
 * Sets up the board, its keys and its move field. `commands` are the page's own typed commands.
 * Returns the `board`, and a function `show` that draws a node.
 */
export function setUpBoard({
  onMove,
  goTo,
  commands: extraCommands = {},
  onFlip = () => {},
  onClose = () => {},
}) {
  const board = new Board(byId("board"), "white", onMove);
  let shown = null;
  let legal = [];

  function flip() {
    board.flip();
    onFlip();
  }

  setUpStepping({
    first: () => goTo(pathTo(shown)[0]),
    previous: () => shown.parent && goTo(shown.parent),
    next: () => shown.children[0] && goTo(shown.children[0]),
    last: () => goTo(lineFrom(shown).at(-1)),
    flip,
  });
  const commands = { ...extraCommands, flip, board: () => spokenPosition(shown.fen) };
  moveField(() => (legal.length ? legal : null), onMove, commands);
  muteButton(byId("mute"));
  closeDuringGames(() => {
    onClose();
    board.point(null); // Chessground cannot draw an arrow on a hidden board.
  });

  /** Shows a node. `color` is the side that may move or premove, or null for neither. */
  function show(node, color) {
    shown = node;
    legal = color === node.turn ? legalMoves(node) : [];
    board.show(node, color, legal);
    byId("first").disabled = byId("previous").disabled = !node.parent;
    byId("next").disabled = byId("last").disabled = !node.children.length;
  }

  return { board, show };
}
