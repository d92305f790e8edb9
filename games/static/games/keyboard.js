// A board's keys: the field for typed moves, and stepping through the moves.

import { announce } from "../web/announcer.js";
import { byId } from "../web/dom.js";
import { readMove } from "./typing.js";

const STEPS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/** Whether a key press is meant for the page, and not for a field, a dialog or the browser. */
export function isPlainKey({ target, ctrlKey, metaKey, altKey, key }) {
  if (ctrlKey || metaKey || altKey) return false;
  // The move field keeps the focus between moves, and while empty it has no caret to steer.
  if (target.matches("#typing input")) return !target.value && key.length > 1;
  return !target.closest("input[name], textarea, select, dialog");
}

/** `acts` has a function for each of the buttons `first`, `previous`, `next`, `last` and `flip`. */
export function steppingKeys(acts) {
  for (const [id, act] of Object.entries(acts)) byId(id).onclick = act;
  addEventListener("keydown", (event) => {
    // Where moves can be typed, F starts one.
    const flips = event.key === "f" && !byId("typing")?.offsetParent;
    const act = acts[flips ? "flip" : STEPS[event.key]];
    if (!act || !isPlainKey(event)) return;
    event.preventDefault();
    act();
  });
}

/**
 * `legalMoves` gives null when it is not the player's turn. `words` maps each command to a
 * function, which may return an answer.
 */
export function moveField(legalMoves, onMove, words) {
  const form = byId("typing");
  const input = form.elements.move;
  const commands = new Map(Object.entries(words));

  function complaintAbout(text) {
    const legal = legalMoves();
    if (!legal) return "It is not your turn.";
    const { move, question } = readMove(text, legal);
    if (move) return void onMove(move.lan);
    const others = [...commands.keys()].join(", ");
    return question ?? `“${text}” is not a legal move. You can also type ${others}.`;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    const command = commands.get(text.toLowerCase());
    const answer = command ? command() : text && complaintAbout(text);
    byId("typed").textContent = answer ?? "";
    if (answer) announce(answer);
    if (answer && !command) input.select();
    else input.value = "";
  };

  // Typing anywhere on the page starts a move.
  addEventListener("keydown", (event) => {
    if (/^[a-z0]$/i.test(event.key) && isPlainKey(event)) input.focus({ preventScroll: true });
  });
}
