// Keeps one game in step with the server, through gaps, reconnections and unanswered moves.

import { timeLeft } from "./clocks.js";

const SILENCE = 5000; // A player in a live game is pinged every 3 s.
const RETRY = 1000;
const SLOW_ANSWER = 1000;

const CHANGES = {
  "game.moved": (game, { uci, ply, clock }) => {
    const mover = ply % 2 ? "white" : "black";
    game.moves.push(uci);
    game.clocks.push(clock[mover]);
    if (game.draw_offer !== mover) game.draw_offer = null;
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
  "game.ended": (game, { result, reason }) => {
    Object.assign(game, { status: "ended", result, reason, draw_offer: null, backBy: {} });
  },
};

export class Session {
  /** The protocol's Game, plus `clockAt` and `backBy` in the page's own time. */
  game;
  /** The player's move that the server has yet to answer. */
  pending = null;
  #socket;
  #listener;
  #joining = false;
  #movedAt = 0;

  /** `listener` has `changed(message)` and `refused(refusal)`. `color` is null for a spectator. */
  constructor(socket, game, color, listener) {
    this.#socket = socket;
    this.#listener = listener;
    this.color = color;
    this.#take(game);
    socket.on("hello", () => this.#join());
    socket.on("server.status", ({ available }) => (available ? this.#join() : this.#hold()));
    socket.on("game.state", (message) => this.#restate(message));
    socket.on("ping", ({ games }) => games[this.game.id] > this.game.seq && this.#join());
    for (const type of Object.keys(CHANGES)) socket.on(type, (message) => this.#apply(message));
  }

  get live() {
    return this.game.status === "live";
  }

  get playing() {
    return this.live && this.color !== null;
  }

  /** The moves to show, which run ahead of the server's by a pending one. */
  get moves() {
    return this.pending ? [...this.game.moves, this.pending.uci] : this.game.moves;
  }

  /** Whether the player's move has gone unanswered for long enough to say so. */
  get delayed() {
    return this.pending !== null && performance.now() - this.#movedAt > SLOW_ANSWER;
  }

  move(uci) {
    this.#movedAt = performance.now();
    this.pending = { ply: this.game.moves.length + 1, uci };
    this.#sendPending();
    this.#listener.changed({});
  }

  ask(type) {
    this.#socket.request(type, { game: this.game.id }).catch(this.#listener.refused);
  }

  #join() {
    if (this.#joining) return;
    this.#joining = true;
    this.#socket
      .request("game.join", { game: this.game.id })
      .catch(({ code }) => code !== "offline" && setTimeout(() => this.#join(), RETRY))
      .finally(() => {
        this.#joining = false;
      });
  }

  /** The server cannot store the pause until it is over, so show it from here. */
  #hold() {
    if (!this.live) return;
    const [white, black] = ["white", "black"].map((color) => timeLeft(this.game, color));
    this.game.clock = { ...this.game.clock, white, black, running: null, paused: true };
    this.game.backBy = {};
    this.#listener.changed({});
  }

  #sendPending() {
    const move = this.pending;
    if (!move) return;
    this.#socket.request("game.move", { game: this.game.id, ...move }).catch((refusal) => {
      if (refusal.code === "offline" || move !== this.pending) return;
      if (refusal.code === "unavailable" || refusal.code === "rate_limited") {
        setTimeout(() => move === this.pending && this.#sendPending(), RETRY);
        return;
      }
      this.pending = null;
      this.#listener.refused(refusal);
      this.#listener.changed({});
      this.#join();
    });
  }

  #take(game) {
    const now = performance.now();
    const backBy = (color) => (game.away[color] === null ? null : now + game.away[color]);
    this.game = {
      ...game,
      clockAt: now,
      backBy: { white: backBy("white"), black: backBy("black") },
    };
  }

  #restate(message) {
    if (message.game.id !== this.game.id) return;
    this.#take(message.game);
    this.#settle(message);
    this.#sendPending();
  }

  #apply(message) {
    if (message.game !== this.game.id || message.seq <= this.game.seq) return;
    if (message.seq > this.game.seq + 1) return this.#join();
    CHANGES[message.type](this.game, message);
    this.game.seq = message.seq;
    if (message.clock)
      Object.assign(this.game, { clock: message.clock, clockAt: performance.now() });
    this.#settle(message);
  }

  #settle(message) {
    if (!this.live || this.pending?.ply <= this.game.moves.length) this.pending = null;
    this.#socket.expectNewsWithin(this.playing ? SILENCE : null);
    this.#listener.changed(message);
  }
}
