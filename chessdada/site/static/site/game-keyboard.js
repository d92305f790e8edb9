// Playing without a mouse or a screen: typed moves in, and announcements out.

import { timeLeft } from "../games/clocks.js";
import { spokenPosition, spokenTime } from "../games/speech.js";
import { movesMeant } from "../games/typing.js";
import { byId, el } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 5;

/** Each is a node of its own, so that one does not cut the last short, and a repeat is heard. */
export function announce(text) {
  const log = byId("announcer");
  log.append(el("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}

export function typedMoves(session, line, flip) {
  const form = byId("typing");
  const input = form.elements.move;
  const clock = (color) => `${color} ${spokenTime(timeLeft(session.game, color))}`;
  const commands = new Map(
    Object.entries({
      draw: () => session.ask("game.draw"),
      decline: () => session.ask("game.decline"),
      resign: () => byId("resign").click(),
      flip,
      time: () => answer(`Time left: ${clock("white")}, ${clock("black")}.`),
      board: () => answer(spokenPosition(line.positions.at(-1).fen)),
    }),
  );

  function answer(text) {
    byId("typed").textContent = text;
    announce(text);
  }

  function move(text) {
    if (session.pending || line.positions.at(-1).turn !== session.color) {
      return "It is not your turn.";
    }
    const meant = movesMeant(text, line.legalMoves());
    if (meant.length > 1) return `Which one: ${meant.map(({ san }) => san).join(" or ")}?`;
    if (!meant.length) return `“${text}” is not a legal move. You can also type ${COMMANDS}.`;
    session.move(meant[0].lan);
  }

  const COMMANDS = [...commands.keys()].join(", ");
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    byId("typed").textContent = "";
    if (!text) return;
    const command = commands.get(text.toLowerCase());
    const complaint = command ? void command() : move(text);
    if (complaint) {
      answer(complaint);
      input.select();
    } else {
      input.value = "";
    }
  };

  // Typing anywhere on the page starts a move.
  addEventListener("keydown", (event) => {
    if (session.playing && /^[a-z0]$/i.test(event.key) && isPlainKey(event)) {
      input.focus({ preventScroll: true });
    }
  });
}

/** Whether a key press is meant for the page, and not for a field, a dialog or the browser. */
export function isPlainKey({ target, ctrlKey, metaKey, altKey }) {
  return !ctrlKey && !metaKey && !altKey && !target.closest("input[name], dialog");
}
