// Tracks the player's table, queue, invitations and game, and opens a game when it starts.

import { currentGame } from "../games/current-game.js";
import { play } from "../games/sounds.js";
import { socket } from "../live/connection.js";
import { showOnDevice } from "../notifications/device.js";
import { markedName } from "../players/name.js";
import { shownName } from "../players/shown-names.js";
import { ask } from "../web/dialog.js";
import { el } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";
import { alertInTitle } from "../web/title.js";
import { toast, toastRefusal } from "../web/toast.js";
import { gettext, pgettext } from "../web/words.js";
import { isAt } from "./seat-banner.js";
import { SeatRequest } from "./seat-request.js";
import { watchTable } from "./table-status.js";

const START_SOUND_MS = 700;
const CLOSING_PAUSE_MS = 200;
const QUEUE = "the queue";
const START_WITHIN_MS = 4000; // of the return of a player who was asked to come back
const OPPONENT_LEFT = gettext("That opponent has left. You are still waiting for another.");
const SEARCH_ENDED = gettext("Your search for an opponent ended while you were away.");

/** Holds the player's place in the lobby, and sends their requests to change it. */
class Seat {
  table = null;
  queued = null;
  invitations = [];
  /** What the site has done to find an opponent, as in the message `table.progress`. */
  progress = {};
  /** Whether the player whom this one has invited is known to be offline. */
  inviteeOffline = false;
  /** The last rematch offer that closed unanswered: its `game`, and the `text` that says so. */
  closedRematch = null;
  seatRequest = new SeatRequest(socket, () => this.#notify());
  #listeners = [];
  #cancelling = false;
  #closedInvitation = null; // The player's last invitation that closed unanswered.
  #declined = null; // The id of the last invitation that the player declined.
  #blocked = []; // Their blocked names, as of the last change.
  #unanswered = null; // The request that awaits its answer, as JSON.

  /** The id of the game that the player is in, or null. */
  get game() {
    return currentGame.id;
  }

  /** Starts updating the seat from the server's messages. Call it once. */
  followServer() {
    socket.on("hello", ({ table, game, invitations, queued, progress }) => {
      if (this.queued && !(queued || table || game)) toast(SEARCH_ENDED);
      Object.assign(this, { invitations, queued, progress });
      // Open the game if this tab was waiting for it before the page was loaded.
      if (game && [game, QUEUE].includes(tabStorage.get("table"))) this.#openGame(game);
      else this.#set(table, game);
      this.#watchInvitee();
    });
    socket.on("table.opened", ({ table }) => {
      this.seatRequest.stop(); // They may have chosen this seat in another tab.
      this.#set(table, null);
      this.#watchInvitee();
    });
    socket.on("table.status", ({ table, invited_online }) => {
      if (table !== this.table?.id) return;
      this.inviteeOffline = invited_online === false;
      this.#notify();
    });
    socket.on("player.renamed", ({ was, player }) => {
      for (const table of this.invitations) if (table.host.name === was) table.host = player;
      if (this.table?.invited === was) this.table.invited = player.name;
      this.#notify();
    });
    socket.on("table.queued", ({ queued }) => {
      if (queued) this.seatRequest.stop();
      else if (this.progress.is_asked) this.#sayOnReturn(SEARCH_ENDED);
      this.queued = queued;
      this.#set(this.table, this.game);
    });
    socket.on("table.progress", ({ progress }) => {
      if (progress.is_asked && !this.progress.is_asked) {
        play("offer");
        alertInTitle(gettext("An opponent is ready"));
      } else if (this.progress.is_asked && !progress.is_asked) {
        setTimeout(() => (this.queued || this.table) && toast(OPPONENT_LEFT), START_WITHIN_MS);
      }
      this.progress = progress;
      this.#notify();
    });
    socket.on("notification.show", ({ kind, text }) => {
      if (kind !== "game_wanted") return;
      play("offer");
      alertInTitle(text);
    });
    socket.on("table.invited", ({ table }) => {
      if (!this.game) {
        play("offer");
        alertInTitle(gettext("%(name)s invites you", { name: markedName(table.host) }));
      }
      this.invitations.push(table);
      this.#set(this.table, this.game);
    });
    socket.on("table.closed", ({ table: id }) => {
      this.#explainClosing(id);
      this.invitations = this.invitations.filter((table) => table.id !== id);
      this.#set(this.table?.id === id ? null : this.table, this.game);
    });
    socket.on("table.declined", ({ table, reason, message }) => {
      if (this.#closedInvitation?.id !== table) return;
      clearTimeout(this.#closedInvitation.timer);
      const name = shownName(this.#closedInvitation.invited);
      toast(
        reason === "generic"
          ? gettext("%(name)s declined.", { name })
          : gettext("%(name)s declined: %(reason)s", { name, reason: message }),
      );
    });
    socket.on("player.blocks", ({ blocked }) => {
      this.#blocked = blocked;
    });
    socket.on("game.started", ({ game }) => this.#openGame(game));
    socket.on("seat.freed", ({ game }) => {
      if (!isAt(`/games/${game}`))
        toast(gettext("Your game has ended. You can find it on your profile."));
      this.#set(this.table, null);
    });
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Asks for a new seat in place of any other, and resolves with the server's `ack`. It resolves
   * with null if the player would rather keep their table, or is already asking for the same.
   */
  async choose(type, fields) {
    const request = JSON.stringify([type, fields]);
    if (!(await this.#mayCloseTable()) || request === this.#unanswered) return null;
    this.seatRequest.stop();
    this.#unanswered = request;
    try {
      return await socket.request(type, { ...fields, kept_while_away: true });
    } finally {
      if (request === this.#unanswered) this.#unanswered = null;
    }
  }

  /** Leaves the player's table or queue. */
  cancel() {
    this.#cancelling = true;
    this.seatRequest.stop();
    socket
      .request("table.leave")
      .catch(toastRefusal)
      .finally(() => {
        this.#cancelling = false;
      });
  }

  /** Sits down at a table, given its `id` and `fen`, retrying while its host is away. */
  async sit(table, refused = toastRefusal) {
    if (await this.#mayCloseTable()) this.seatRequest.start(table).catch(refused);
  }

  decline(table) {
    this.#declined = table;
    if (this.seatRequest.retrying?.id === table) this.seatRequest.stop();
    socket.request("table.decline", { table }).catch(toastRefusal);
  }

  /** Resolves with whether the player's table may close. It asks if somebody may hold its link. */
  async #mayCloseTable() {
    if (!this.table?.private || this.table.invited) return true;
    const why = el(
      "p",
      {},
      gettext(
        "You can wait for only one game at a time. The link to your table will stop working.",
      ),
    );
    return (
      (await ask(gettext("Close your private table?"), why, {
        yes: [pgettext("table", "Close it"), "primary"],
      })) !== null
    );
  }

  /** Says that the player's invitation, or a rematch offer to them, has closed without an answer. */
  #explainClosing(id) {
    const offer = this.invitations.find((table) => table.id === id && table.rematch_of);
    // Wait briefly, since a table also closes when the player takes another seat or blocks its host.
    const saySoon = (text, game, isDue) =>
      setTimeout(() => {
        if (this.game || !isDue()) return;
        toast(text);
        if (game) this.closedRematch = { game, text };
        this.#notify();
      }, CLOSING_PAUSE_MS);
    if (this.table?.id === id && this.table.invited && !this.#cancelling) {
      const { invited, rematch_of: game } = this.table;
      const text = game
        ? gettext("Your rematch offer to %(name)s has expired.", { name: shownName(invited) })
        : gettext("Your invitation to %(name)s is no longer open.", { name: shownName(invited) });
      const timer = saySoon(text, game, () => !this.table && !this.queued);
      this.#closedInvitation = { id, invited, timer };
    } else if (offer && id !== this.#declined) {
      const text = gettext("The rematch offer from %(name)s is no longer open.", {
        name: markedName(offer.host),
      });
      saySoon(text, offer.rematch_of, () => !this.#blocked.includes(offer.host.name));
    }
  }

  #sayOnReturn(text) {
    alertInTitle(gettext("Your search has ended"));
    if (!document.hidden) toast(text);
    else document.addEventListener("visibilitychange", () => toast(text), { once: true });
  }

  #watchInvitee() {
    this.inviteeOffline = false;
    if (this.table?.invited) watchTable(this.table.id);
  }

  /**
   * Goes to the page of a game that has started. A hidden tab plays a sound and changes its title
   * instead, and then follows only if `currentGame.opensWhileHidden` is set.
   */
  #openGame(game) {
    this.seatRequest.stop();
    this.invitations = this.invitations.filter((table) => table.id !== game);
    this.queued = null;
    this.#set(null, game);
    const page = `/games/${game}`;
    if (isAt(page)) return;
    // Going back to a table's link would only lead to its game again.
    const go = () => location[isAt(`/tables/${game}`) ? "replace" : "assign"](page);
    if (!document.hidden) return go();
    // Play the sound here. The next page may not be allowed to, as nobody has clicked in it yet.
    play("start");
    alertInTitle(gettext("Your game has started"));
    showOnDevice({ id: game, topic: game, title: gettext("Your game has started"), url: page });
    if (currentGame.opensWhileHidden) setTimeout(go, START_SOUND_MS);
  }

  #set(table, game) {
    this.table = table;
    currentGame.set(game);
    tabStorage.set("table", table?.id ?? (this.queued && QUEUE));
    this.#notify();
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }
}

export const seat = new Seat();
