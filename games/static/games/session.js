// Keeps one game in step with the server, despite missed messages, reconnections and unanswered
// moves.

import { timeLeft } from "./clocks.js";
import { moverOf } from "./turns.js";

const SILENCE_TIMEOUT_MS = 5000; // A player in a live game is pinged every 3 s.
const RETRY_DELAY_MS = 1000;
const SLOW_ANSWER_MS = 1000;
// A game from a real board has no clock. Its page hides the clocks, and draws them from this.
const NO_CLOCK = { white: 0, black: 0, running: null, paused: false, first_move: null };

/** Maps each type of message to the function that applies it to the game. */
const UPDATES = {
  "game.moved": (game, { uci, ply, clock, opening }) => {
    const mover = moverOf(game, ply);
    game.moves.push(uci);
    game.clocks.push(clock[mover]);
    if (game.draw_offer !== mover) game.draw_offer = null;
    game.takeback = null;
    game.opening = opening ?? game.opening;
  },
  "game.takeback_asked": (game, { color }) => {
    game.takeback = color;
  },
  "game.taken_back": (game, { ply, opening }) => {
    game.moves.length = game.clocks.length = ply;
    Object.assign(game, { takeback: null, draw_offer: null, opening });
  },
  "game.offer": (game, { color }) => {
    game.draw_offer = color;
  },
  "game.clock": () => {},
  "game.away": (game, { color, grace }) => {
    game.backBy[color] = performance.now() + grace;
  },
  "game.back": (game, { color }) => {
    game.backBy[color] = null;
  },
  "game.ended": (game, { result, reason, aborted_by }) => {
    Object.assign(game, {
      status: "ended",
      result,
      reason,
      aborted_by,
      draw_offer: null,
      takeback: null,
      backBy: {},
    });
  },
};

/** Holds the page's copy of a game, and sends the player's moves and requests. */
export class Session {
  /** The protocol's Game, plus `clockAt` and `backBy`, which are in `performance.now()` time. */
  game;
  /** The player's move that the server has yet to answer. */
  pending = null;
  /** Whether the pending move waits for the player to confirm it. */
  unconfirmed = false;
  #movesBeforePending = "";
  #socket;
  #listener;
  #joining = false;
  #movedAt = 0;

  /**
   * Starts following `game`. `color` is the player's side, or null for a spectator. `listener` has
   * the callbacks `changed(message)` and `refused(refusal)`.
   */
  constructor(socket, game, color, listener) {
    this.#socket = socket;
    this.#listener = listener;
    this.color = color;
    this.#setGame(game);
    socket.on("hello", () => this.#join());
    socket.on("server.status", ({ available }) =>
      available ? this.#join() : this.#stopClocks({ paused: true }),
    );
    socket.on("down", () => this.#stopClocks({ unknown: true }));
    socket.on("player.renamed", (message) => this.#applyRename(message));
    socket.on("game.state", (message) => this.#applyState(message));
    socket.on("ping", ({ games }) => games[this.game.id] > this.game.seq && this.#join());
    for (const type of Object.keys(UPDATES))
      socket.on(type, (message) => this.#applyUpdate(message));
  }

  get live() {
    return this.game.status === "live";
  }

  get playing() {
    return this.live && this.color !== null;
  }

  /** Whether the player must stay at the board, as they need not in a daily game. */
  get seated() {
    return this.playing && !this.game.days;
  }

  /** The moves to show: the server's, followed by the pending move if there is one. */
  get moves() {
    return this.pending ? [...this.game.moves, this.pending.uci] : this.game.moves;
  }

  /** Whether the player's move has gone unanswered for long enough to say so. */
  get delayed() {
    const isSent = this.pending !== null && !this.unconfirmed;
    return isSent && performance.now() - this.#movedAt > SLOW_ANSWER_MS;
  }

  /**
   * Shows the player's move at once, and keeps sending it until the server accepts or refuses it.
   * If it is `unconfirmed`, it is not sent until `confirm` is called.
   */
  move(uci, { unconfirmed = false } = {}) {
    this.#movedAt = performance.now();
    this.#movesBeforePending = this.game.moves.join();
    this.pending = { ply: this.game.moves.length + 1, uci, seq: this.game.seq };
    this.unconfirmed = unconfirmed;
    this.#sendPending();
    this.#listener.changed({});
  }

  confirm() {
    if (this.unconfirmed) this.move(this.pending.uci);
  }

  /** Drops a move that has not been confirmed. */
  withdraw() {
    if (!this.unconfirmed) return;
    [this.pending, this.unconfirmed] = [null, false];
    this.#listener.changed({});
  }

  /** Sends a request about this game that has no other fields, such as `game.resign`. */
  ask(type) {
    this.#socket.request(type, { game: this.game.id }).catch(this.#listener.refused);
  }

  /**
   * Subscribes to the game. The server replies with its whole state, so this also repairs a gap.
   */
  #join() {
    if (this.#joining) return;
    this.#joining = true;
    this.#socket
      .request("game.join", { game: this.game.id })
      .catch(({ code }) => code !== "offline" && setTimeout(() => this.#join(), RETRY_DELAY_MS))
      .finally(() => {
        this.#joining = false;
      });
  }

  /**
   * Stops the clocks on this page until the server next gives them. They are `paused` if it is in
   * an outage, during which it cannot store that, and `unknown` if it cannot be reached.
   */
  #stopClocks(why) {
    if (!this.live) return;
    const [white, black] = ["white", "black"].map((color) => timeLeft(this.game, color));
    this.game.clock = { ...this.game.clock, white, black, running: null, ...why };
    this.game.backBy = {};
    this.#listener.changed({});
  }

  #applyRename(message) {
    const { name, guest } = message.player;
    const side = [this.game.white, this.game.black].find((each) => each.name === message.was);
    if (!side) return;
    Object.assign(side, { name, guest });
    this.#listener.changed(message);
  }

  #sendPending() {
    const move = this.pending;
    if (!move || this.unconfirmed) return;
    this.#socket.request("game.move", { game: this.game.id, ...move }).catch((refusal) => {
      if (refusal.code === "offline" || move !== this.pending) return;
      if (refusal.code === "unavailable" || refusal.code === "rate_limited") {
        setTimeout(() => move === this.pending && this.#sendPending(), RETRY_DELAY_MS);
        return;
      }
      this.pending = null;
      this.#listener.refused(refusal);
      this.#listener.changed({});
      this.#join();
    });
  }

  #setGame(game) {
    const now = performance.now();
    const backBy = (color) => (game.away[color] === null ? null : now + game.away[color]);
    this.game = {
      ...game,
      clock: game.clock ?? NO_CLOCK,
      clockAt: now,
      backBy: { white: backBy("white"), black: backBy("black") },
    };
  }

  #applyState(message) {
    if (message.game.id !== this.game.id) return;
    this.#setGame(message.game);
    this.#afterUpdate(message);
    this.#sendPending();
  }

  /** Applies the next message in sequence. It ignores a repeat, and rejoins after a gap. */
  #applyUpdate(message) {
    if (message.game !== this.game.id || message.seq <= this.game.seq) return;
    if (message.seq > this.game.seq + 1) return this.#join();
    UPDATES[message.type](this.game, message);
    this.game.seq = message.seq;
    if (message.clock)
      Object.assign(this.game, { clock: message.clock, clockAt: performance.now() });
    this.#afterUpdate(message);
  }

  #afterUpdate(message) {
    if (!this.live || this.game.moves.join() !== this.#movesBeforePending) {
      [this.pending, this.unconfirmed] = [null, false];
    }
    this.#socket.setSilenceTimeout(this.playing ? SILENCE_TIMEOUT_MS : null);
    this.#listener.changed(message);
  }
}
