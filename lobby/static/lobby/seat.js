// Knows where the player sits, says so in a banner, and takes them to a game that starts.

import { play } from "../games/sounds.js";
import { playerName } from "../players/name.js";
import { beckon } from "../site/beckon.js";
import { el, fill } from "../site/dom.js";
import { tabMemory } from "../site/memory.js";
import { complain, toast } from "../site/toast.js";
import { timeControl } from "./terms.js";

const TIME_TO_RING = 700;
const QUEUE = "the queue";

export class Seat {
  table = null;
  queued = null;
  game = null;
  invitations = [];
  /** Whether to go to a new game even while this tab is hidden, as pages for finding one do. */
  eager = false;
  #socket;
  #banner;
  #listeners = [];
  #cancelling = false;

  constructor(socket, banner) {
    this.#socket = socket;
    this.#banner = banner;
    socket.on("hello", ({ table, game, invitations, queued }) => {
      Object.assign(this, { invitations, queued });
      // The table may have been this tab's on the page before.
      if (game && [game, QUEUE].includes(tabMemory.get("table"))) this.#start(game);
      else this.#set(table, game);
    });
    socket.on("table.opened", ({ table }) => this.#set(table, null));
    socket.on("table.queued", ({ queued }) => {
      this.queued = queued;
      this.#set(this.table, this.game);
    });
    socket.on("table.invited", ({ table }) => {
      if (!this.game) {
        play("offer");
        beckon(`${table.host.name} invites you`);
      }
      this.invitations.push(table);
      this.#set(this.table, this.game);
    });
    socket.on("table.closed", ({ table: id }) => {
      const invited = this.table?.id === id && !this.#cancelling && this.table.invited;
      // Another seat may be about to take its place, and then nobody has said no.
      const unanswered = () => !this.table && !this.queued && !this.game;
      if (invited)
        setTimeout(() => unanswered() && toast(`${invited} did not take the seat.`), 200);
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
    this.#cancelling = true;
    this.#socket
      .request("table.leave")
      .catch(complain)
      .finally(() => {
        this.#cancelling = false;
      });
  }

  answer(invitation, accept) {
    const type = accept ? "table.sit" : "table.decline";
    this.#socket.request(type, { table: invitation.id }).catch(complain);
  }

  #start(game) {
    this.invitations = this.invitations.filter((table) => table.id !== game);
    this.queued = null;
    this.#set(null, game);
    const page = `/games/${game}`;
    if (this.#isAt(page)) return;
    // Going back to a table's link would only lead to its game again.
    const go = () => location[this.#isAt(`/tables/${game}`) ? "replace" : "assign"](page);
    if (!document.hidden) return go();
    // The next page may not be allowed a sound, since nobody has clicked in it.
    play("start");
    beckon("Your game has started");
    if (this.eager) setTimeout(go, TIME_TO_RING);
  }

  #isAt(...paths) {
    return paths.includes(location.pathname);
  }

  #set(table, game) {
    this.table = table;
    this.game = game;
    tabMemory.set("table", table?.id ?? (this.queued && QUEUE));
    if (this.#banner) this.#show();
    for (const listener of this.#listeners) listener();
  }

  #show() {
    const elsewhere = this.game && !this.#isAt(`/games/${this.game}`);
    // A table's own page shows it, and a game's page shows its rematch.
    const unshown = ({ id, rematch_of }) => !this.#isAt(`/tables/${id}`, `/games/${rematch_of}`);
    const waiting = this.table && unshown(this.table);
    const invitation = this.game ? null : this.invitations.find(unshown);
    this.#banner.hidden = !elsewhere && !waiting && !invitation && !this.queued;
    if (elsewhere) {
      fill(
        this.#banner,
        el("span", {}, "Your game is in progress. Stay away from its page, and you lose it."),
        el("a", { class: "button primary", href: `/games/${this.game}` }, "Return to your game"),
      );
    } else if (invitation) {
      const game = `${timeControl(invitation)}, ${invitation.rated ? "rated" : "unrated"}`;
      const color = { white: ", as Black", black: ", as White" }[invitation.color] ?? "";
      fill(
        this.#banner,
        el("span", {}, playerName(invitation.host), ` invites you to play ${game}${color}.`),
        el("button", { class: "primary", click: () => this.answer(invitation, true) }, "Accept"),
        el("button", { click: () => this.answer(invitation, false) }, "Decline"),
      );
    } else if (waiting || this.queued) {
      const { id, invited } = this.table ?? {};
      const what = this.table ? `Waiting for ${invited ?? "an opponent"}` : "Finding an opponent";
      fill(
        this.#banner,
        el("span", { class: "waiting" }, `${what} at ${timeControl(this.table ?? this.queued)}`),
        id && !invited
          ? el("a", { class: "button", href: `/tables/${id}` }, "Invite a friend")
          : null,
        el("button", { click: () => this.cancel() }, "Cancel"),
      );
    }
  }
}
