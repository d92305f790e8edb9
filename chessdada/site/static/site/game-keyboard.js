// Defines the moves and commands that a player can type on the game page.

import { timeLeft } from "../games/clocks.js";
import { moveField } from "../games/keyboard.js";
import { spokenPosition, spokenTime } from "../games/speech.js";
import { byId } from "../web/dom.js";
import { gettext } from "../web/words.js";

/** Connects the move field to a game's session. */
export function setUpTypedMoves(session, line, flip) {
  const clock = (color) => spokenTime(timeLeft(session.game, color));
  const myTurn = () => !session.pending && line.positions.at(-1).turn === session.color;
  byId("type-moves").onclick = () => byId("typing").elements.move.focus();
  moveField(
    () => (myTurn() ? line.legalMoves() : null),
    (uci) => session.move(uci),
    {
      draw: () => session.ask("game.draw"),
      decline: () => session.ask("game.decline"),
      resign: () => byId("resign").click(),
      flip,
      time: () =>
        gettext("Time left: White %(white)s, Black %(black)s.", {
          white: clock("white"),
          black: clock("black"),
        }),
      board: () => spokenPosition(line.positions.at(-1).fen),
    },
  );
}
