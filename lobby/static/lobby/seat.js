// Knows where the player sits, says so in a banner, and takes them to a game that starts.

import { el, fill } from "../site/dom.js";
import { tabMemory } from "../site/memory.js";
import { complain, toast } from "../site/toast.js";
import { timeControl } from "./terms.js";

export class Seat {
  table = null;
  game = null;
  invitations = [];
  /** Whether to go to a new game even while this tab is hidden, as pages for finding one do. */
  eager = false;
  #socket;
  #banner;
  #listeners = [];

  constructor(socket, banner) {
    this.#socket = socket;
    this.#banner = banner;
    socket.on("hello", ({ table, game, invitations }) => {
      this.invitations = invitations;
      // The table may have been this tab's on the page before.
      if (game && game === tabMemory.get("table")) this.#start(game);
      else this.#set(table, game);
    });
    socket.on("table.opened", ({ table }) => this.#set(table, null));
    socket.on("table.invited", ({ table }) => {
      this.invitations.push(table);
      this.#set(this.table, this.game);
    });
    socket.on("table.closed", ({ table: id }) => {
      this.invitations = this.invitations.filter((table) => table.id !== id);
      this.#set(this.table?.id === id ? null : this.table, this.game);
    });
    socket.on("game.started", ({ game }) => this.#start(game));
    socket.on("seat.freed", ({ game }) => {
      if (!this.#isAt(`/games/${game}`)) toast("Your game has ended. It is on your profile.");
      this.#set(this.table, null);
    });
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  cancel() {
    this.#socket.request("table.leave").catch(complain);
  }

  answer(invitation, accept) {
    const type = accept ? "table.sit" : "table.decline";
    this.#socket.request(type, { table: invitation.id }).catch(complain);
  }

  #start(game) {
    this.invitations = this.invitations.filter((table) => table.id !== game);
    this.#set(null, game);
    const page = `/games/${game}`;
    // Going back to a table's link would only lead to its game again.
    if (this.#isAt(`/tables/${game}`)) location.replace(page);
    else if (this.#isAt(page)) return;
    else if (this.eager || !document.hidden) location.assign(page);
    else document.title = `Your game has started · ${document.title.split(" · ").at(-1)}`;
  }

  #isAt(...paths) {
    return paths.includes(location.pathname);
  }

  #set(table, game) {
    this.table = table;
    this.game = game;
    tabMemory.set("table", table?.id ?? null);
    if (this.#banner) this.#show();
    for (const listener of this.#listeners) listener();
  }

  #show() {
    const elsewhere = this.game && !this.#isAt(`/games/${this.game}`);
    // A table's own page shows it, and a game's page shows its rematch.
    const unshown = ({ id, rematch_of }) => !this.#isAt(`/tables/${id}`, `/games/${rematch_of}`);
    const waiting = this.table && unshown(this.table);
    const invitation = this.game ? null : this.invitations.find(unshown);
    this.#banner.hidden = !elsewhere && !waiting && !invitation;
    if (elsewhere) {
      fill(
        this.#banner,
        el("span", {}, "Your game is in progress. Stay away from its page, and you lose it."),
        el("a", { class: "button primary", href: `/games/${this.game}` }, "Return to your game"),
      );
    } else if (invitation) {
      const game = `${timeControl(invitation)}, ${invitation.rated ? "rated" : "unrated"}`;
      fill(
        this.#banner,
        el("span", {}, `${invitation.host.name} invites you to play ${game}.`),
        el("button", { class: "primary", click: () => this.answer(invitation, true) }, "Accept"),
        el("button", { click: () => this.answer(invitation, false) }, "Decline"),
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
