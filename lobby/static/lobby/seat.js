// Knows where the player sits, says so in a banner, and takes them to a game that starts.

import { el, fill } from "../site/dom.js";
import { complain } from "../site/toast.js";
import { timeControl } from "./terms.js";

export class Seat {
  table = null;
  game = null;
  /** Whether to go to a new game even while this tab is hidden, as pages for finding one do. */
  eager = false;
  #socket;
  #banner;
  #listeners = [];

  constructor(socket, banner) {
    this.#socket = socket;
    this.#banner = banner;
    socket.on("hello", ({ table, game }) => {
      if (game && game === this.table?.id) this.#start(game);
      else this.#set(table, game);
    });
    socket.on("table.opened", ({ table }) => this.#set(table, null));
    socket.on("table.closed", () => this.#set(null, this.game));
    socket.on("game.started", ({ game }) => this.#start(game));
    socket.on("seat.freed", () => this.#set(this.table, null));
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  cancel() {
    this.#socket.request("table.leave").catch(complain);
  }

  #start(game) {
    this.#set(null, game);
    if (this.eager || !document.hidden) location.assign(`/games/${game}`);
  }

  #set(table, game) {
    this.table = table;
    this.game = game;
    if (this.#banner) this.#show();
    for (const listener of this.#listeners) listener();
  }

  #show() {
    const elsewhere = this.game && location.pathname !== `/games/${this.game}`;
    const waiting = this.table && location.pathname !== `/tables/${this.table.id}`;
    this.#banner.hidden = !elsewhere && !waiting;
    if (elsewhere) {
      fill(
        this.#banner,
        el("span", {}, "Your game is in progress."),
        el("a", { class: "button primary", href: `/games/${this.game}` }, "Return to your game"),
      );
    } else if (waiting) {
      fill(
        this.#banner,
        el("span", { class: "waiting" }, `Waiting for an opponent at ${timeControl(this.table)}`),
        el("a", { class: "button", href: `/tables/${this.table.id}` }, "Invite a friend"),
        el("button", { click: () => this.cancel() }, "Cancel"),
      );
    }
  }
}
