// Describes a game's status or result in words.

import { countdown, firstMoveLeft, timeInWords } from "./clocks.js";
import { moverOf, other } from "./turns.js";

const NAMES = { white: "White", black: "Black" };
const WINNERS = { "1-0": "white", "0-1": "black" };

const DRAWS = {
  stalemate: "Stalemate.",
  insufficient_material: "Neither side has the pieces to mate.",
  repetition: "The same position stood three times.",
  fifty_moves: "Fifty moves passed with no capture or pawn move.",
  agreement: "Both players agreed.",
};
const LOSSES = {
  checkmate: (loser) => `${loser} is checkmated.`,
  resignation: (loser) => `${loser} resigned.`,
  timeout: (loser) => `${loser} ran out of time.`,
  left: (loser) => `${loser} left the table.`,
  disconnected: (loser) => `${loser} did not come back in time.`,
};

/** Returns a headline and a line of detail for the player of `color`, or a spectator if null. */
export function status(game, color, turn) {
  if (game.status === "ended") return verdict(game, color);
  if (game.clock.unknown) {
    return [
      "Reconnecting",
      "The clocks are unknown for now. If the server is down, no time is lost.",
    ];
  }
  if (game.clock.paused && game.days) {
    return ["Paused", "The server was interrupted. That time is added to the mover's."];
  }
  if (game.clock.paused) {
    return ["Paused", "The server was interrupted. The clocks wait until both players are back."];
  }
  const headline = turn === color ? "Your move" : `${NAMES[turn]} to move`;
  if (game.clock.first_move !== null) {
    const left = (game.days ? timeInWords : countdown)(firstMoveLeft(game));
    const fate = game.event ? "aborted, and can be lost by forfeit" : "aborted";
    return [headline, `${left} for a first move, or the game is ${fate}.`];
  }
  if (game.takeback) {
    const asks = game.takeback === color ? "You have asked" : `${NAMES[game.takeback]} asks`;
    return [headline, `${asks} to take a move back.`];
  }
  if (!game.draw_offer) return [headline, ""];
  const offer = game.draw_offer === color ? "You have offered" : `${NAMES[game.draw_offer]} offers`;
  return [headline, `${offer} a draw.`];
}

/** Returns the countdown for a player who is away, or "" if they are at the board. */
export function awayNotice(game, color) {
  const backBy = game.backBy[color];
  return backBy ? `Away · ${countdown(backBy - performance.now())} to return` : "";
}

/** Returns a headline and a line of detail for a game that has ended. */
export function verdict(game, color) {
  const { result, reason, aborted_by } = game;
  if (!result) {
    const who = aborted_by === color ? "You" : NAMES[aborted_by];
    const why = aborted_by ? `${who} left or did not move. ` : "";
    const outcome = game.event
      ? "No rating changes, but the tournament may score it as a forfeit."
      : "It has no result, and no rating changes.";
    return ["Game aborted", why + outcome];
  }
  const winner = WINNERS[result];
  const recorded = reason === "recorded" && "It was played on a real board.";
  if (!winner) {
    const why = reason === "timeout" ? explainDrawnTimeout(game) : DRAWS[reason];
    return ["Draw · ½–½", recorded || why];
  }
  const who = color ? (winner === color ? "You won" : "You lost") : `${NAMES[winner]} won`;
  return [`${who} · ${result.replace("-", "–")}`, recorded || LOSSES[reason](NAMES[other(winner)])];
}

/** Explains why a time-out was a draw. Only the side to move can have run out of time. */
function explainDrawnTimeout(game) {
  const flagged = moverOf(game, game.moves.length + 1);
  const why = `no series of legal moves could let ${NAMES[other(flagged)]} checkmate`;
  return `${NAMES[flagged]} ran out of time, but ${why}, so it is a draw.`;
}
