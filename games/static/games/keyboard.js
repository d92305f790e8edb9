// Handles the keyboard on pages with a board: typing moves, and stepping through a game.

import { announce } from "../web/announcer.js";
import { byId } from "../web/dom.js";
import { gettext, pgettext } from "../web/words.js";
import { asTyped } from "./notation.js";
import { readMove } from "./typing.js";

const STEPS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
const COMMAND_WORDS = {
  back: pgettext("typed command", "back"),
  board: pgettext("typed command", "board"),
  decline: pgettext("typed command", "decline"),
  draw: pgettext("typed command", "draw"),
  flip: pgettext("typed command", "flip"),
  hint: pgettext("typed command", "hint"),
  next: pgettext("typed command", "next"),
  resign: pgettext("typed command", "resign"),
  score: pgettext("typed command", "score"),
  solution: pgettext("typed command", "solution"),
  time: pgettext("typed command", "time"),
  undo: pgettext("typed command", "undo"),
};

/** Says whether two words are the same, apart from capitals and accents. */
const isSameWord = (one, other) => one.localeCompare(other, "en", { sensitivity: "base" }) === 0;

/** Says whether a key press is meant for the page, and not for a field, a dialog or the browser. */
export function isPageKey({ target, ctrlKey, metaKey, altKey, key }) {
  if (ctrlKey || metaKey || altKey) return false;
  // The move field keeps the focus between moves. While it is empty, it does not need the arrows.
  if (target.matches("#typing input")) return !target.value && key.length > 1;
  return !target.closest("input[name], textarea, select, dialog");
}

/**
 * Binds the buttons `first`, `previous`, `next`, `last` and `flip`, and their keys, to the
 * functions of the same names in `actions`.
 */
export function setUpStepping(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  addEventListener("keydown", (event) => {
    // F flips the board only if there is no move field, where it would start a move.
    const flips = event.key === "f" && !byId("typing")?.offsetParent;
    const action = actions[flips ? "flip" : STEPS[event.key]];
    if (!action || !isPageKey(event)) return;
    event.preventDefault();
    action();
  });
}

/**
 * Wires up the field in which moves and commands are typed. `legalMoves` returns null when it is
 * not the player's turn. `commandActions` maps each command to a function, which may return an
 * answer to show. A command can be typed in the page's language or in English.
 */
export function moveField(legalMoves, onMove, commandActions) {
  const form = byId("typing");
  const input = form.elements.move;
  const names = Object.keys(commandActions);
  const commands = names.map((name) => COMMAND_WORDS[name]).join(", ");
  input.setAttribute(
    "aria-label",
    gettext("Type a move, or one of these commands: %(commands)s", { commands }),
  );
  input.placeholder = gettext("Type a move, such as %(move)s", { move: asTyped("Nf3") });

  /** Plays a typed move, or returns a message that says why it cannot be played. */
  function tryMove(text) {
    const legal = legalMoves();
    if (!legal) return gettext("It is not your turn.");
    const { move, question } = readMove(text, legal);
    if (move) return void onMove(move.lan);
    return (
      question ??
      gettext("“%(text)s” is not a legal move. You can also type %(commands)s.", { text, commands })
    );
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    const isTyped = (name) => isSameWord(text, COMMAND_WORDS[name]) || isSameWord(text, name);
    const command = commandActions[names.find(isTyped)];
    const answer = command ? command() : text && tryMove(text);
    byId("typed").textContent = answer ?? "";
    if (answer) announce(answer);
    if (answer && !command) input.select();
    else input.value = "";
  };

  // Typing anywhere on the page starts a move.
  addEventListener("keydown", (event) => {
    if (/^[a-z0]$/i.test(event.key) && isPageKey(event)) input.focus({ preventScroll: true });
  });
}
