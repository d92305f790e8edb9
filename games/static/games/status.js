// Describes a game's status or result in words.

import { gettext, pgettext } from "../web/words.js";
import { countdown, firstMoveLeft, timeInWords } from "./clocks.js";
import { moverOf, other } from "./turns.js";

const TO_MOVE = { white: gettext("White to move"), black: gettext("Black to move") };
const WON = { you: gettext("You won"), white: gettext("White won"), black: gettext("Black won") };
const TAKEBACKS = {
  you: gettext("You have asked to take a move back."),
  white: gettext("White asks to take a move back."),
  black: gettext("Black asks to take a move back."),
};
const OFFERS = {
  you: gettext("You have offered a draw."),
  white: gettext("White offers a draw."),
  black: gettext("Black offers a draw."),
};
const ABORTS = {
  you: gettext("You left or did not move."),
  white: gettext("White left or did not move."),
  black: gettext("Black left or did not move."),
};
const DRAWN_TIMEOUTS = {
  white: gettext("White ran out of time, but Black cannot possibly checkmate, so it is a draw."),
  black: gettext("Black ran out of time, but White cannot possibly checkmate, so it is a draw."),
};
const WINNERS = { "1-0": "white", "0-1": "black" };

const DRAWS = {
  stalemate: gettext("Stalemate."),
  insufficient_material: gettext("Neither side has enough pieces to checkmate."),
  repetition: gettext("The same position occurred three times."),
  fifty_moves: gettext("Fifty moves passed with no capture or pawn move."),
  agreement: gettext("Both players agreed."),
};
const LOSSES = {
  checkmate: { white: gettext("White is checkmated."), black: gettext("Black is checkmated.") },
  resignation: { white: gettext("White resigned."), black: gettext("Black resigned.") },
  timeout: { white: gettext("White ran out of time."), black: gettext("Black ran out of time.") },
  left: { white: gettext("White left the table."), black: gettext("Black left the table.") },
  disconnected: {
    white: gettext("White did not come back in time."),
    black: gettext("Black did not come back in time."),
  },
};

/** Picks the sentence about `side`, for a viewer who plays `color`. */
const about = (sentences, side, color) => sentences[side === color ? "you" : side];

/** Returns a headline and a line of detail for the player of `color`, or a spectator if null. */
export function status(game, color, turn) {
  if (game.status === "ended") return verdict(game, color);
  if (game.clock.unknown) {
    return [
      gettext("Reconnecting"),
      gettext(
        "The clocks may be wrong until you are connected again. If the server is down, you lose no time.",
      ),
    ];
  }
  if (game.clock.paused && game.days) {
    return [
      gettext("Paused"),
      gettext("The server was interrupted. The player to move gets that time back."),
    ];
  }
  if (game.clock.paused) {
    return [
      gettext("Paused"),
      gettext("The server was interrupted. The clocks wait until both players are back."),
    ];
  }
  const headline = turn === color ? gettext("Your move") : TO_MOVE[turn];
  if (game.clock.first_move !== null) {
    const time = (game.days ? timeInWords : countdown)(firstMoveLeft(game));
    const warning = game.event
      ? gettext(
          "%(time)s left for the first move, or the game is aborted and may be lost by forfeit.",
          { time },
        )
      : gettext("%(time)s left for the first move, or the game is aborted.", { time });
    return [headline, warning];
  }
  if (game.takeback) return [headline, about(TAKEBACKS, game.takeback, color)];
  return [headline, game.draw_offer ? about(OFFERS, game.draw_offer, color) : ""];
}

/** Returns the countdown for a player who is away, or "" if they are at the board. */
export function awayNotice(game, color) {
  const backBy = game.backBy[color];
  return backBy
    ? gettext("Away · %(time)s to return", { time: countdown(backBy - performance.now()) })
    : "";
}

/** Returns a headline and a line of detail for a game that has ended. */
export function verdict(game, color) {
  const { result, reason, aborted_by } = game;
  if (!result) {
    const why = aborted_by ? `${about(ABORTS, aborted_by, color)} ` : "";
    const outcome = game.event
      ? gettext("Ratings do not change, but the tournament may count it as a forfeit.")
      : gettext("The game has no result, and ratings do not change.");
    return [gettext("Game aborted"), why + outcome];
  }
  const winner = WINNERS[result];
  const recorded = reason === "recorded" && gettext("It was played on a real board.");
  if (!winner) {
    const why = reason === "timeout" ? explainDrawnTimeout(game) : DRAWS[reason];
    return [[pgettext("result", "Draw"), "½–½"].join(" · "), recorded || why];
  }
  const who = color && winner !== color ? gettext("You lost") : about(WON, winner, color);
  return [`${who} · ${result.replace("-", "–")}`, recorded || LOSSES[reason][other(winner)]];
}

/** Explains why a time-out was a draw. Only the side to move can have run out of time. */
function explainDrawnTimeout(game) {
  return DRAWN_TIMEOUTS[moverOf(game, game.moves.length + 1)];
}
